#include "solve/search/lookahead.hpp"

#include <algorithm>
#include <cmath>

#include "support/vectorized.hpp"

namespace xieta {
namespace {

/// An outcome rarer than this is treated as a surprise, which needs no search of its own.
constexpr double rare = 1e-4;

XIETA_VECTORIZED void add_values(const Belief& belief, const PairTable& values,
                                 std::vector<double>& scores) {
  for (const auto& [state, probability] : belief) add_scaled(scores, probability, values[state]);
}

}  // namespace

Prospect::Prospect(const Dynamics& dynamics, Belief now, Mode in_mode)
    : belief(std::move(now)), mode(in_mode), outcomes(dynamics.arrivals.size()) {
  for (const Input input : dynamics.choices[mode]) {
    outcomes[input] = dynamics.outcomes(belief, input);
  }
}

Lookahead::Lookahead(const Dynamics& dynamics, const std::vector<Rule>& rules,
                     const PairTable& values)
    : dynamics_(dynamics),
      rules_(rules),
      values_(values),
      handicaps_(dynamics.task.size(), rules.size(), -HUGE_VAL),
      after_surprise_(dynamics.task.size() * dynamics.arrivals.size(), dynamics.outputs()) {
  for (Node node : ids<Node>(rules.size())) ban(node, false);
}

void Lookahead::ban(Node node, bool banned) {
  handicaps_[rules_[node].mode][node] = banned ? -HUGE_VAL : 0;
}

double Lookahead::value(const Belief& belief, Node node) const {
  double total = 0;
  for (const auto& [state, probability] : belief) total += probability * values_[state][node];
  return total;
}

const std::vector<double>& Lookahead::scores(const Belief& belief, Mode mode) {
  scores_.assign(handicaps_[mode].begin(), handicaps_[mode].end());
  add_values(belief, values_, scores_);
  cost_ += 30 + scores_.size() * 0.7 + belief.size() * (4 + 0.12 * scores_.size());
  return scores_;
}

Lookahead::Target Lookahead::best(const Belief& belief, Mode mode) {
  const auto highest = std::ranges::max_element(scores(belief, mode));
  return {Node(highest - scores_.cbegin()), *highest};
}

Lookahead::Backup Lookahead::back_up(const Belief& belief, Mode mode, Input input,
                                     const std::vector<Belief>& outcomes) {
  Backup backup{{mode, input, std::vector<Node>(outcomes.size())},
                dynamics_.reward(belief, mode, input)};
  const double least = rare * mass(belief);
  for (Output output : ids<Output>(outcomes.size())) {
    const Belief& outcome = outcomes[output];
    const Mode next = dynamics_.task.move(mode, {input, output}).next;
    Target target{};
    if (mass(outcome) > least) {
      target = best(outcome, next);
    } else {
      std::optional<Target>& known =
          after_surprise_[mode * dynamics_.arrivals.size() + input][output];
      if (!known) known = best(dynamics_.typical[input][output], next);
      target = {known->node, std::isinf(known->value) ? known->value : value(outcome, known->node)};
    }
    backup.rule.next[output] = target.node;
    backup.value += dynamics_.discount * target.value;
  }
  cost_ += 40 + 5 * outcomes.size();
  return backup;
}

Lookahead::Backup Lookahead::back_up(const Prospect& prospect) {
  std::optional<Backup> winner;
  for (const Input input : dynamics_.choices[prospect.mode]) {
    Backup backup = back_up(prospect.belief, prospect.mode, input, prospect.outcomes[input]);
    if (!winner || backup.value > winner->value) winner = std::move(backup);
  }
  return *winner;
}

}  // namespace xieta
