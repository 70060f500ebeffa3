#include "plan/search/moves.hpp"

#include <cmath>

#include "plan/search/lookahead.hpp"

namespace xieta {
namespace {

/// The outcomes together, as if the output had gone unheard.
Belief regardless_of_output(const std::vector<Belief>& outcomes, std::size_t states) {
  std::vector<double> weights(states);
  for (const Belief& outcome : outcomes) {
    for (const auto& [state, probability] : outcome) weights[state] += probability;
  }
  return sparse_belief(weights);
}

}  // namespace

Plan ready_for_surprises(const Pomdp& pomdp, const EvaluatedPlan& candidate) {
  Plan plan = candidate.plan;
  Matrix<char> expected(plan.size(), pomdp.outputs());
  std::vector<Belief> unheard;
  for (Node node : plan.nodes()) {
    const Belief visits = visits_to(candidate, node);
    const std::vector<Belief> outcomes = pomdp.outcomes(visits, plan.graph[node].input);
    for (Output output : ids<Output>(outcomes.size())) {
      expected[node][output] = mass(outcomes[output]) > rare * mass(visits);
    }
    unheard.push_back(regardless_of_output(outcomes, pomdp.states()));
  }
  Matrix<char> possible(pomdp.arrivals.size(), pomdp.outputs());
  for (Input input : ids<Input>(possible.rows())) {
    for (const auto& arrivals : pomdp.arrivals[input]) possible[input][arrivals.output] = 1;
  }

  Lookahead lookahead(pomdp, candidate.plan.graph, candidate.evaluation.values);
  for (Input input : ids<Input>(possible.rows())) {
    for (Output output : ids<Output>(possible.columns())) {
      const auto surprised = [&](Node node) {
        return plan.graph[node].input == input && expected[node][output] == 0;
      };
      for (Node node : plan.nodes()) lookahead.ban(node, surprised(node));
      for (Node node : plan.nodes()) {
        if (!surprised(node)) continue;
        const Belief& belief = possible[input][output] != 0 || unheard[node].empty()
                                   ? pomdp.typical[input][output]
                                   : unheard[node];
        const auto [next, value] =
            lookahead.best(belief, pomdp.task.move(plan.graph[node].mode, {input, output}).next);
        if (std::isfinite(value)) plan.graph[node].next[output] = next;
      }
    }
  }
  return plan;
}

}  // namespace xieta
