#pragma once

#include "solve/search/evaluate.hpp"

namespace xieta {

/// A plan with no unreachable nodes, and its evaluation.
struct Candidate {
  Plan plan;
  Evaluation evaluation;

  double value() const { return evaluation.value; }
};

/// Prunes and evaluates. `guess` is empty, or has a column for each of the plan's nodes.
Candidate make_candidate(const Dynamics& dynamics, Plan plan, const Evaluation& guess,
                         double& budget);

/// The states that the plant is in when the plan is at `node`, weighted by visits.
Belief visits_to(const Candidate& candidate, Node node);

/// Gives nodes the input and edges that suit the states they are visited in. That also changes the
/// visits, so a change stays only if evaluation confirms it. Makes at most `attempts` evaluations.
void improve(const Dynamics& dynamics, Candidate& candidate, int attempts, double& budget);

}  // namespace xieta
