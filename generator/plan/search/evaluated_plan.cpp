#include "plan/search/evaluated_plan.hpp"

#include <algorithm>
#include <cmath>

#include "domain/error.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_pairs = 20'000'000;

}  // namespace

EvaluatedPlan evaluated(const Pomdp& pomdp, Plan plan, const Evaluation& guess, double& budget) {
  const std::vector<Node> kept = prune(plan);
  Evaluation evaluation = evaluate(pomdp, plan, guess.restricted(kept), budget);
  return {std::move(plan), std::move(evaluation)};
}

std::size_t most_evaluated_nodes(const Model& model, const Task& task) {
  return most_pairs / (model.size() * task.size());
}

EvaluatedPlan in_every_mode(const Pomdp& pomdp, const Controller& controller) {
  const Task& task = pomdp.task;
  if (controller.size() > most_evaluated_nodes(pomdp.model, task)) {
    throw BadInput(
        "{} states of the controller are too many to weigh against {} of the model; set "
        "--max-states {}",
        controller.size(), pomdp.states() * task.size(),
        std::max<std::size_t>(most_evaluated_nodes(pomdp.model, task), 1));
  }
  Plan plan;
  for (Node node : controller.nodes()) {
    for (Mode mode : task.modes()) {
      const Input wanted = controller.inputs[node];
      PlanNode& vertex = plan.graph.emplace_back(
          PlanNode{mode, task.allows(mode, wanted) ? wanted : pomdp.rewards.choices[mode].front()});
      for (Output y : controller.symbols.outputs.all()) {
        vertex.next.emplace_back(controller.next(node, y) * task.size() +
                                 task.move(mode, {vertex.input, y}).next);
      }
    }
  }
  double unlimited = HUGE_VAL;
  Evaluation evaluation = evaluate(pomdp, plan, {}, unlimited);
  return {std::move(plan), std::move(evaluation)};
}

Belief visits_to(const EvaluatedPlan& evaluated, Node node) {
  const PairTable& visits = evaluated.evaluation.visits;
  std::vector<double> column(visits.rows());
  for (State state : ids<State>(column.size())) column[state] = visits[state][node];
  return sparse_belief(column);
}

Belief belief_at(const EvaluatedPlan& evaluated, Node node) {
  const Belief visits = visits_to(evaluated, node);
  return normalized(visits.empty()
                        ? sparse_belief(std::vector(evaluated.evaluation.visits.rows(), 1.0))
                        : visits);
}

}  // namespace xieta
