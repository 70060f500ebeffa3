#pragma once

#include <iosfwd>

#include "assess/verdict.hpp"
#include "plan/plan.hpp"

namespace xieta {

/// What one run of `generate` found.
struct Findings {
  const Ensemble& ensemble;
  const Problem& problem;
  const Proposal& proposal;
  const Verdict& verdict;

  const Model& model() const { return proposal.model; }
  const Design& design() const { return proposal.design; }
  double discount() const { return problem.task.discount(); }
};

struct Seconds {
  double learn = 0;
  double solve = 0;
  double judge = 0;
};

/// For programs: JSON.
void write_summary(std::ostream& out, const Findings& findings, Seconds seconds);
/// The part that `learn` knows. `model` is the ensemble, expanded.
void write_summary(std::ostream& out, const Ensemble& ensemble, const Model& model, double seconds);

/// For people: a few lines.
void print_findings(std::ostream& out, const Findings& findings);
void print_model(std::ostream& out, const Ensemble& ensemble, const Model& model);

}  // namespace xieta
