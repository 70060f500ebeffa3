#include "markov/chain.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "markov/incomplete_lu.hpp"

namespace xieta {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

double dot(const Values& a, const Values& b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

/// Improves a chain's values by steps that an incomplete factorisation preconditions.
class Refinement {
 public:
  Refinement(const Chain& chain, Values& values, double tolerance)
      : chain_(chain),
        values_(values),
        factors_(chain),
        tolerance_(tolerance),
        noise_(rounding_noise(chain.starts)),
        residuals_(chain.size()),
        step_(chain.size()) {
    measure();
  }

  bool done() const { return residual_ <= goal_; }

  /// Slow, but sure to converge.
  void relax(std::size_t steps) {
    for (; steps > 0 && !done(); --steps) {
      factors_.solve(residuals_, step_);
      for (std::size_t s = 0; s < step_.size(); ++s) values_[s] += step_[s];
      measure();
    }
  }

  /// Quick, but not sure to converge: a run that does harm is undone. Returns whether it halved
  /// the residual.
  bool accelerate(std::size_t steps) {
    if (done()) return true;
    const double before = residual_;
    Values start = values_;
    bicgstab(steps);
    measure();
    if (residual_ <= before) return done() || residual_ < before / 2;
    values_ = std::move(start);
    measure();
    return false;
  }

 private:
  void measure() {
    for (std::size_t s = 0; s < step_.size(); ++s) {
      residuals_[s] = chain_.reward[s] + chain_.future(s, values_) - values_[s];
    }
    residual_ = largest_magnitude(residuals_);
    const double scale = largest_magnitude(values_);
    goal_ = std::max(tolerance_, scale < infinity ? noise_ * scale : 0);
  }

  /// Sets step_ from `direction`, and `image` to (I - W)·step_.
  void apply(const Values& direction, Values& image) {
    factors_.solve(direction, step_);
    for (std::size_t s = 0; s < step_.size(); ++s) image[s] = step_[s] - chain_.future(s, step_);
  }

  /// Takes a multiple of step_, and says whether to go on.
  bool advance(double length, const Values& image) {
    if (!std::isfinite(length) || length == 0) return false;
    for (std::size_t s = 0; s < step_.size(); ++s) {
      values_[s] += length * residual_ * step_[s];
      residuals_[s] -= length * image[s];
    }
    return largest_magnitude(residuals_) * residual_ > goal_ / 2;
  }

  /// Works on residuals scaled to 1, so that their squares neither overflow nor vanish.
  void bicgstab(std::size_t steps) {
    for (double& residual : residuals_) residual /= residual_;
    const Values shadow = residuals_;
    Values direction = residuals_, image(step_.size()), second_image(step_.size());
    for (double rho = dot(shadow, residuals_); steps > 0; --steps) {
      apply(direction, image);
      const double alpha = rho / dot(shadow, image);
      if (!advance(alpha, image)) return;
      apply(residuals_, second_image);
      const double omega = dot(second_image, residuals_) / dot(second_image, second_image);
      if (!advance(omega, second_image)) return;
      const double previous = std::exchange(rho, dot(shadow, residuals_));
      const double beta = rho / previous * alpha / omega;
      for (std::size_t s = 0; s < step_.size(); ++s) {
        direction[s] = residuals_[s] + beta * (direction[s] - omega * image[s]);
      }
    }
  }

  const Chain& chain_;
  Values& values_;
  IncompleteLu factors_;
  double tolerance_;
  double noise_;
  Values residuals_;
  Values step_;
  double residual_ = 0;
  double goal_ = 0;
};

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

/// Long, nearly certain cycles defeat Krylov methods, unless the factors follow them.
bool solve_along_flow(const Chain& chain, Values& values, double tolerance) {
  constexpr std::size_t max_steps = 1 << 13;
  const std::vector<Index> order = upstream_order(chain), places = places_in(order);
  Chain sorted;
  Values sorted_values;
  for (const Index state : order) {
    for (Index b = chain.starts[state]; b < chain.starts[state + 1]; ++b) {
      sorted.next.push_back(places[chain.next[b]]);
      sorted.weight.push_back(chain.weight[b]);
    }
    sorted.starts.push_back(sorted.next.size());
    sorted.reward.push_back(chain.reward[state]);
    sorted_values.push_back(values[state]);
  }
  Refinement refinement(sorted, sorted_values, tolerance);
  for (std::size_t steps = 32; steps <= max_steps && !refinement.done(); steps *= 2) {
    refinement.relax(steps / 8);
    while (!refinement.done() && refinement.accelerate(steps)) refinement.relax(1);
  }
  for (std::size_t s = 0; s < values.size(); ++s) values[s] = sorted_values[places[s]];
  return refinement.done();
}

}  // namespace

double largest_magnitude(std::span<const double> values) {
  // Without their signs, doubles order like integers, and NaN comes last where none can miss it.
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value) << 1; };
  std::uint64_t largest = 0;
  for (const double value : values) largest = std::max(largest, bits(value));
  return largest > bits(infinity) ? infinity : std::bit_cast<double>(largest >> 1);
}

double rounding_noise(std::span<const Index> starts) {
  Index widest = 0;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    widest = std::max(widest, starts[i] - starts[i - 1]);
  }
  return (4 + 2 * std::sqrt(widest)) * std::numeric_limits<double>::epsilon();
}

std::vector<Index> places_in(std::span<const Index> order) {
  std::vector<Index> places(order.size());
  for (Index place = 0; place < order.size(); ++place) places[order[place]] = place;
  return places;
}

bool solve_chain(const Chain& chain, Values& values, double tolerance) {
  {
    Refinement refinement(chain, values, tolerance);
    do {
      refinement.relax(1);
      if (refinement.done()) return true;
    } while (refinement.accelerate(32));
  }
  return solve_along_flow(chain, values, tolerance);
}

}  // namespace xieta
