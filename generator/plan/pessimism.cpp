#include "plan/pessimism.hpp"

#include <algorithm>

#include "plan/exact/policy.hpp"

namespace xieta {
namespace {

/// From here on there is no penalty, so a well-logged plant is solved exactly.
constexpr double ample_evidence = 30;
/// What an outcome that a row never showed is taken to cost, in steps of the gain over random
/// inputs. Set on the plants of benchmarks/learning.
constexpr double unseen_cost = 2.5;
/// Random inputs miss one that was due this often once in 3,000 times.
constexpr double due_often = 8;

double doubt(double evidence) {
  return std::max(0.0, unseen_chance(evidence) - unseen_chance(ample_evidence));
}

/// The part of a row's worth that rests on good outputs which it seldom gave. With q for the reward
/// and the discounted value after an output y, it is Σ doubt(n_y) p_y max(q_y - mean q, 0).
double doubtful_worth(std::span<const Branch> row, const std::vector<double>& values,
                      double discount) {
  const auto worth = [&](const Branch& b) { return b.reward + discount * values[b.next]; };
  double mean = 0;
  for (const Branch& branch : row) mean += branch.probability * worth(branch);

  double total = 0;
  for (auto begin = row.begin(), end = begin; begin != row.end(); begin = end) {
    double excess = 0;
    for (; end != row.end() && end->output == begin->output; ++end) {
      excess += end->probability * (worth(*end) - mean);
    }
    total += std::max(excess, 0.0) * doubt(evidence_of({begin, end}));
  }
  return total;
}

bool is_avoided(const Model& model, double tries, double due) {
  // A hidden model's evidence is an expected count, which is never quite 0.
  constexpr double once = 0.5, stray_share = 1.0 / 500;
  return due >= due_often && tries < once + (model.fallback.empty() ? stray_share * due : 0);
}

}  // namespace

std::optional<Model> with_pessimism(const Model& model, const Task& task, const Model& product,
                                    const ExpectedRewards& rewards) {
  const auto is_thin = [](const Branch& branch) { return branch.evidence < ample_evidence; };
  if (!is_learned(model) || std::ranges::none_of(model.branches, is_thin)) return std::nullopt;

  const std::vector<double> values =
      optimal_policy(product, task.discount(), Solver::automatic, rewards.rough(task.discount()))
          .values;
  double gain = -rewards.random_value;  // if the state could be seen
  for (const auto& [state, probability] : product.start) gain += probability * values[state];
  const double unseen_loss = unseen_cost * std::max(gain, 0.0) * (1 - task.discount());
  const auto [least, most] = std::ranges::minmax(product.branches, {}, &Branch::reward);
  const double last_resort =
      most.reward - least.reward + std::ranges::max(values) - std::ranges::min(values);

  Model cautious = model;
  for (State state : model.states()) {
    const double due = evidence_of(model.rows(state)) / model.symbols.inputs.size();
    for (Input input : model.symbols.inputs.all()) {
      const auto row = model.row(state, input);
      double doubtful = 0;
      for (Mode mode : task.modes()) {
        const auto paying = product.row(task.pair(state, mode), input);
        doubtful = std::max(doubtful, doubtful_worth(paying, values, task.discount()));
      }
      const double tries = evidence_of(row);
      const double penalty =
          is_avoided(model, tries, due) ? last_resort : doubtful + doubt(tries) * unseen_loss;
      for (const Branch& branch : row) {
        cautious.branches[model.place(branch)].reward -= penalty;
      }
    }
  }
  return cautious;
}

}  // namespace xieta
