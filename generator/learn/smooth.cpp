#include "learn/smooth.hpp"

#include <algorithm>
#include <cmath>

#include "domain/error.hpp"
#include "support/probabilities.hpp"

namespace xieta {
namespace {

/// Borrowed branches rarer than this are dropped, so that well-evidenced rows stay sparse.
constexpr double negligible = 1e-4;
/// In a model of very many rows, each also borrows only its likeliest few.
constexpr std::size_t borrowed_branches = 500'000;
constexpr std::size_t fewest_borrowed = 8;
constexpr std::size_t max_rows = 5'000'000;

/// Weights are sought among these powers of two. Where little tells them apart, 2 wins.
constexpr int least_power = -6, greatest_power = 10;
constexpr double pull_towards_two = 0.1;

std::vector<std::vector<State>> levels_of(const Model& model) {
  std::vector<std::vector<State>> levels;
  std::vector<std::size_t> level(model.size());
  for (State state : model.states()) {
    level[state] = model.fallback[state] == state ? 0 : level[model.fallback[state]] + 1;
    levels.resize(std::max(levels.size(), level[state] + 1));
    levels[level[state]].push_back(state);
  }
  return levels;
}

/// For each state, the weight of its level that gives the best leave-one-out likelihood.
std::vector<double> fitted_weights(const Model& model) {
  struct Case {
    std::size_t branch;
    double count, total, prior;
    double chance(double weight) const {
      return (count - 1 + weight * prior) / (total - 1 + weight);
    }
  };
  const double uniform = 1.0 / model.symbols.outputs.size();
  std::vector<double> left_out(model.branches.size());  // each branch's chance without one sample
  std::vector<double> weights(model.size());
  for (const std::vector<State>& level : levels_of(model)) {
    std::vector<Case> cases;
    for (const State state : level) {
      for (Input input : model.symbols.inputs.all()) {
        const auto row = model.row(state, input);
        const double total = evidence_of(row);
        for (const Branch& branch : row) {
          const Branch* parent = branch_for(model.row(model.fallback[state], input), branch.output);
          const double prior =
              parent && parent != &branch ? left_out[model.place(*parent)] : uniform;
          cases.push_back({model.place(branch), branch.evidence, total, prior});
        }
      }
    }
    double best_weight = 1;
    double best_score = -HUGE_VAL;
    for (int power = least_power; power <= greatest_power; ++power) {
      const double weight = std::exp2(power);
      double score = -pull_towards_two * std::abs(power - 1);
      for (const Case& c : cases) score += c.count * std::log(c.chance(weight));
      if (score > best_score) std::tie(best_score, best_weight) = std::pair(score, weight);
    }
    for (const Case& c : cases) left_out[c.branch] = c.chance(best_weight);
    for (const State state : level) weights[state] = best_weight;
  }
  return weights;
}

}  // namespace

Model smoothed(const Model& counted, std::optional<double> weight) {
  const std::size_t rows = counted.size() * counted.symbols.inputs.size();
  if (rows > max_rows) {
    throw BadInput("the model has over {} (state, input) pairs; use a shorter --history", max_rows);
  }
  const std::size_t most_borrowed = std::max(fewest_borrowed, borrowed_branches / rows);
  const std::vector<double> weights =
      weight ? std::vector(counted.size(), *weight) : fitted_weights(counted);
  Model model{.symbols = counted.symbols, .start = counted.start, .fallback = counted.fallback};
  std::vector<Branch> row;
  for (const auto& [state, input, own] : counted.all_rows()) {
    row.assign(own.begin(), own.end());
    for (Branch& branch : row) branch.probability = branch.evidence;
    if (const State shorter = counted.fallback[state]; shorter != state) {
      const double borrowed = own.empty() ? 1 : weights[state];
      const double least = negligible * (evidence_of(own) + borrowed);
      for (const Branch& prior : model.row(shorter, input)) {
        const double share = borrowed * prior.probability;
        if (const Branch* seen = branch_for(own, prior.output)) {
          row[seen - own.data()].probability += share;
        } else if (share >= least) {
          row.push_back({prior.output, prior.next, share});
        }
      }
    }
    if (row.size() > own.size() + most_borrowed) {
      std::ranges::stable_sort(std::span(row).subspan(own.size()), std::greater(),
                               &Branch::probability);
      row.resize(own.size() + most_borrowed);
    }
    std::ranges::sort(row, {}, &Branch::output);
    normalize(row);
    model.branches.insert(model.branches.end(), row.begin(), row.end());
    model.end_row();
  }
  return model;
}

}  // namespace xieta
