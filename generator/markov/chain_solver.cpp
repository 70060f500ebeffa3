#include "markov/chain_solver.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "markov/large_vector.hpp"

namespace xieta {
namespace {

double dot(const Values& a, const Values& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

/// Each state after its likeliest successor, except once in each cycle.
std::vector<Index> upstream_order(const Chain& chain) {
  std::vector<Index> order;
  std::vector<bool> seen(chain.size());
  for (Index root = 0; root < chain.size(); ++root) {
    const std::size_t path = order.size();
    for (Index state = root; !seen[state];) {
      seen[state] = true;
      order.push_back(state);
      double heaviest = 0;
      for (Index b = chain.starts[order.back()]; b < chain.starts[order.back() + 1]; ++b) {
        if (chain.next[b] == order.back() || chain.weight[b] <= heaviest) continue;
        heaviest = chain.weight[b];
        state = chain.next[b];
      }
    }
    std::reverse(order.begin() + path, order.end());
  }
  return order;
}

}  // namespace

ChainSolver::ChainSolver(const Chain& chain)
    : chain_(chain),
      factors_(chain),
      width_(common_width(chain.starts)),
      noise_(rounding_noise(chain.starts)),
      residuals_(large_vector(chain.size())),
      step_(large_vector(chain.size())) {}

bool ChainSolver::solve(Values& values, double tolerance) {
  begin(values, tolerance);
  do {
    relax(values, 1);
    if (done()) return true;
  } while (accelerate(values, 256));
  return solve_along_flow(values);
}

void ChainSolver::begin(const Values& values, double tolerance) {
  tolerance_ = tolerance;
  measure(values);
  if (!done()) factors_.factor();
}

void ChainSolver::measure(const Values& values) {
  with_width(width_, [&](auto known) {
    for (std::size_t s = 0; s < values.size(); ++s) {
      residuals_[s] = chain_.reward[s] + chain_.future(s, values, known) - values[s];
    }
  });
  residual_ = largest_magnitude(residuals_);
  const double scale = largest_magnitude(values);
  goal_ = std::max(tolerance_, std::isfinite(scale) ? noise_ * scale : 0);
}

/// Slow, but sure to converge.
void ChainSolver::relax(Values& values, std::size_t steps) {
  for (; steps > 0 && !done(); --steps) {
    factors_.solve(residuals_, step_);
    for (std::size_t s = 0; s < values.size(); ++s) values[s] += step_[s];
    measure(values);
  }
}

/// Quick, but not sure to converge: a run that does harm is undone. Returns whether it halved the
/// residual.
bool ChainSolver::accelerate(Values& values, std::size_t steps) {
  for (Values* vector : {&start_, &shadow_, &direction_, &image_, &second_image_}) {
    resize_large(*vector, values.size());
  }
  const double before = residual_;
  start_ = values;
  bicgstab(values, steps);
  measure(values);
  if (residual_ <= before) return done() || residual_ < before / 2;
  values.swap(start_);
  measure(values);
  return false;
}

/// Works on residuals scaled to 1, so that their squares neither overflow nor vanish.
void ChainSolver::bicgstab(Values& values, std::size_t steps) {
  const std::size_t size = values.size();
  const double unit = residual_;
  const auto aim = [&](const Values& direction, Values& image) {
    factors_.solve(direction, step_);
    with_width(width_, [&](auto known) {
      for (std::size_t s = 0; s < size; ++s) image[s] = step_[s] - chain_.future(s, step_, known);
    });
  };
  const auto advance = [&](double length, const Values& image) {
    if (!std::isfinite(length) || length == 0) return false;
    for (std::size_t s = 0; s < size; ++s) {
      values[s] += length * unit * step_[s];
      residuals_[s] -= length * image[s];
    }
    return std::ranges::any_of(residuals_,
                               [&](double r) { return std::abs(r) * unit > goal_ / 2; });
  };
  for (double& residual : residuals_) residual /= unit;
  direction_ = shadow_ = residuals_;
  for (double rho = dot(shadow_, residuals_); steps > 0; --steps) {
    aim(direction_, image_);
    const double alpha = rho / dot(shadow_, image_);
    if (!advance(alpha, image_)) return;
    aim(residuals_, second_image_);
    const double omega = dot(second_image_, residuals_) / dot(second_image_, second_image_);
    if (!advance(omega, second_image_)) return;
    const double previous = std::exchange(rho, dot(shadow_, residuals_));
    const double beta = rho / previous * alpha / omega;
    for (std::size_t s = 0; s < size; ++s) {
      direction_[s] = residuals_[s] + beta * (direction_[s] - omega * image_[s]);
    }
  }
}

/// Long, nearly certain cycles defeat Krylov methods, unless the factors follow them.
bool ChainSolver::solve_along_flow(Values& values) const {
  constexpr std::size_t max_steps = 1 << 12;
  const std::vector<Index> order = upstream_order(chain_), places = places_in(order);
  Chain chain;
  Values sorted;
  for (const Index state : order) {
    for (Index b = chain_.starts[state]; b < chain_.starts[state + 1]; ++b) {
      chain.next.push_back(places[chain_.next[b]]);
      chain.weight.push_back(chain_.weight[b]);
    }
    chain.starts.push_back(chain.next.size());
    chain.reward.push_back(chain_.reward[state]);
    sorted.push_back(values[state]);
  }
  ChainSolver solver(chain);
  solver.begin(sorted, tolerance_);
  for (std::size_t steps = 256; steps <= max_steps && !solver.done(); steps *= 2) {
    if (!std::isfinite(solver.residual_)) break;
    solver.relax(sorted, steps / 8);
    while (!solver.done() && solver.accelerate(sorted, steps)) solver.relax(sorted, 1);
  }
  for (std::size_t s = 0; s < values.size(); ++s) values[s] = sorted[places[s]];
  return solver.done();
}

}  // namespace xieta
