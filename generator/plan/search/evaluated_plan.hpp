#pragma once

#include "plan/search/evaluate.hpp"

namespace xieta {

struct EvaluatedPlan {
  Plan plan;
  Evaluation evaluation;

  double value() const { return evaluation.value; }
};

/// Prunes and evaluates. `guess` is empty, or has a column for each of the plan's nodes.
EvaluatedPlan evaluated(const Pomdp& pomdp, Plan plan, const Evaluation& guess, double& budget);

/// A controller made ready to take over at any moment: its node n in mode m is n × modes + m.
/// Throws BadInput if it has more than most_evaluated_nodes().
EvaluatedPlan in_every_mode(const Pomdp& pomdp, const Controller& controller);
std::size_t most_evaluated_nodes(const Model& model, const Task& task);

/// The states that the plant is in when the plan is at `node`, weighted by visits.
Belief visits_to(const EvaluatedPlan& evaluated, Node node);
/// The same as probabilities. Where the plan never comes, all states count alike.
Belief belief_at(const EvaluatedPlan& evaluated, Node node);

}  // namespace xieta
