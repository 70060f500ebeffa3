#include "tests/support/brute_force.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace xieta::test {

Symbols numbered_symbols(std::size_t inputs, std::size_t outputs) {
  const auto names = [](const std::string& stem, std::size_t count) {
    std::vector<std::string> all(count);
    for (std::size_t i = 0; i < count; ++i) all[i] = stem + std::to_string(i);
    return all;
  };
  return {Alphabet<Input>(names("x", inputs)), Alphabet<Output>(names("y", outputs))};
}

Model coarse_model(Random& random, std::size_t states, std::size_t inputs, std::size_t outputs,
                   bool intervals) {
  Model model{.symbols = numbered_symbols(inputs, outputs), .start = {{State(0), 1}}};
  for (std::size_t row = 0; row < states * inputs; ++row) {
    Vector chances(outputs);
    for (int eighth = 0; eighth < 8; ++eighth) chances[random.below(outputs)] += 0.125;
    for (Output output : ids<Output>(outputs)) {
      const double p = chances[output];
      model.branches.push_back({output, State(random.below(states)), p, random.below(4) - 1.0});
      if (!intervals) continue;
      model.bounds.push_back(
          {std::max(0.0, p - random.below(3) / 8.0), std::min(1.0, p + random.below(3) / 8.0)});
    }
    model.end_row();
  }
  return model;
}

Vector dense_values(const Matrix& weights, const Vector& reward) {
  const std::size_t n = reward.size();
  std::vector<std::vector<long double>> rows;
  for (std::size_t i = 0; i < n; ++i) {
    rows.emplace_back(weights[i].begin(), weights[i].end()).push_back(-reward[i]);
    rows[i][i] -= 1;
  }
  for (std::size_t k = 0; k < n; ++k) {
    for (std::size_t i = 0; i < n; ++i) {
      const long double factor = rows[i][k] / rows[k][k];
      if (i == k || factor == 0) continue;
      for (std::size_t j = k; j <= n; ++j) rows[i][j] -= factor * rows[k][j];
    }
  }
  Vector values(n);
  for (std::size_t i = 0; i < n; ++i) values[i] = static_cast<double>(rows[i][n] / rows[i][i]);
  return values;
}

Matrix vertices(const std::vector<Interval>& bounds) {
  std::set<Vector> corners;
  // At a corner, all probabilities but one are at an end of their interval.
  for (std::size_t loose = 0; loose < bounds.size(); ++loose) {
    for_each_pick(std::vector<std::size_t>(bounds.size(), 2), [&](const auto& ends) {
      Vector p(bounds.size());
      for (std::size_t i = 0; i < p.size(); ++i) p[i] = ends[i] ? bounds[i].high : bounds[i].low;
      p[loose] += 1 - std::accumulate(p.begin(), p.end(), 0.0);
      if (p[loose] > bounds[loose].low - 1e-14 && p[loose] < bounds[loose].high + 1e-14) {
        corners.insert(p);
      }
    });
  }
  return {corners.begin(), corners.end()};
}

void for_each_pick(const std::vector<std::size_t>& counts,
                   const std::function<void(const std::vector<std::size_t>&)>& visit) {
  std::vector<std::size_t> pick(counts.size());
  for (std::size_t place = 0; place < pick.size();) {
    visit(pick);
    for (place = 0; place < pick.size() && ++pick[place] == counts[place]; ++place) pick[place] = 0;
  }
}

std::vector<Interval> brute_force_values(const Model& model, const std::vector<Input>& inputs,
                                         double discount) {
  const std::size_t n = model.size();
  std::vector<Matrix> corners;
  std::vector<std::size_t> counts;
  for (State state : model.states()) {
    std::vector<Interval> bounds;
    for (const Branch& branch : model.row(state, inputs[state])) {
      bounds.push_back(model.bounds.empty() ? Interval{branch.probability, branch.probability}
                                            : model.bounds[&branch - model.branches.data()]);
    }
    counts.push_back(corners.emplace_back(vertices(bounds)).size());
  }
  std::vector<Interval> extremes(n, {HUGE_VAL, -HUGE_VAL});
  for_each_pick(counts, [&](const auto& pick) {
    Matrix weights(n, Vector(n));
    Vector reward(n);
    for (State state : model.states()) {
      const auto row = model.row(state, inputs[state]);
      for (std::size_t i = 0; i < row.size(); ++i) {
        weights[state][row[i].next] += discount * corners[state][pick[state]][i];
        reward[state] += row[i].reward * corners[state][pick[state]][i];
      }
    }
    const Vector values = dense_values(weights, reward);
    for (std::size_t s = 0; s < n; ++s) {
      extremes[s] = {std::min(extremes[s].low, values[s]), std::max(extremes[s].high, values[s])};
    }
  });
  return extremes;
}

}  // namespace xieta::test
