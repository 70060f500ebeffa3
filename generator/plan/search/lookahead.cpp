#include "plan/search/lookahead.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "plan/search/weigh_rows.hpp"
#include "support/vectorized.hpp"
#include "support/work.hpp"

namespace xieta {
namespace {

XIETA_VECTORIZED void score(const Belief& belief, const PairTable& values,
                            std::span<const double> handicaps, std::span<double> scores) {
  weigh_rows<32>(belief, values, handicaps, scores);
}

/// The first of the highest. Several maxima side by side wait less for each other than one.
std::size_t place_of_highest(std::span<const double> scores) {
  std::array<double, 4> most;
  most.fill(scores.back());
  const std::size_t odd = scores.size() % most.size();
  std::copy_n(scores.begin(), odd, most.begin());
  for (std::size_t i = odd; i < scores.size(); i += most.size()) {
    for (std::size_t k = 0; k < most.size(); ++k) most[k] = std::max(most[k], scores[i + k]);
  }
  return std::ranges::find(scores, std::ranges::max(most)) - scores.begin();
}

}  // namespace

double scoring_work(std::size_t states, std::size_t nodes) {
  constexpr double overhead = 200;
  return overhead + scalar_loop_work(nodes) + states * vector_loop_work(nodes);
}

BeliefPoint::BeliefPoint(const Pomdp& pomdp, Belief now, Mode in_mode, std::vector<Input> followed)
    : belief(std::move(now)),
      mode(in_mode),
      inputs(std::move(followed)),
      outcomes(pomdp.arrivals.size()) {
  for (const Input input : inputs) {
    outcomes[input] = pomdp.outcomes(belief, input);
  }
}

Lookahead::Lookahead(const Pomdp& pomdp, const std::vector<PlanNode>& graph,
                     const PairTable& values)
    : pomdp_(pomdp),
      graph_(graph),
      values_(values),
      handicaps_(pomdp.task.size(), graph.size(), -HUGE_VAL),
      scores_(graph.size()),
      after_surprise_(pomdp.task.size() * pomdp.arrivals.size(), pomdp.outputs()) {
  for (Node node : ids<Node>(graph.size())) ban(node, false);
}

void Lookahead::ban(Node node, bool banned) {
  handicaps_[graph_[node].mode][node] = banned ? -HUGE_VAL : 0;
}

double Lookahead::value(const Belief& belief, Node node) const {
  double total = 0;
  for (const auto& [state, probability] : belief) total += probability * values_[state][node];
  return total;
}

const std::vector<double>& Lookahead::scores(const Belief& belief, Mode mode) {
  score(belief, values_, handicaps_[mode], scores_);
  work_ += scoring_work(belief.size(), scores_.size());
  return scores_;
}

Lookahead::Target Lookahead::best(const Belief& belief, Mode mode) {
  const Node node(place_of_highest(scores(belief, mode)));
  return {node, scores_[node]};
}

Lookahead::Backup Lookahead::back_up(const Belief& belief, Mode mode, Input input,
                                     const std::vector<Belief>& outcomes) {
  Backup backup{{mode, input, std::vector<Node>(outcomes.size())},
                pomdp_.reward(belief, mode, input)};
  const double least = rare * mass(belief);  // a surprise needs no search of its own
  for (Output output : ids<Output>(outcomes.size())) {
    const Belief& outcome = outcomes[output];
    const Mode next = pomdp_.task.move(mode, {input, output}).next;
    Target target{};
    if (mass(outcome) > least) {
      target = best(outcome, next);
    } else {
      std::optional<Target>& known = after_surprise_[mode * pomdp_.arrivals.size() + input][output];
      if (!known) known = best(pomdp_.typical[input][output], next);
      target = {known->node, std::isinf(known->value) ? known->value : value(outcome, known->node)};
    }
    backup.vertex.next[output] = target.node;
    backup.value += pomdp_.discount * target.value;
  }
  work_ += 2 * outcomes.size() * vector_loop_work(0);
  return backup;
}

Lookahead::Backup Lookahead::back_up(const BeliefPoint& point) {
  std::optional<Backup> winner;
  for (const Input input : point.inputs) {
    Backup backup = back_up(point.belief, point.mode, input, point.outcomes[input]);
    if (!winner || backup.value > winner->value) winner = std::move(backup);
  }
  return *winner;
}

}  // namespace xieta
