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

// In verdict_text.cpp: the verdict in words, as the terminal, the summary and the report all give
// it. Symbols are as the log spells them: each output escapes them in its own way.

/// One plain sentence, which begins "Ship it", "Keep" or "Log more".
std::string sentence(const Verdict& verdict, const Symbols& symbols, double discount);

/// Such as "random inputs", "always sending fast" or "your rule".
std::string rival_name(const Rival& rival, const Symbols& symbols);

/// Such as "estimated by resampling the log".
std::string basis_label(Verdict::Basis basis);

/// Such as "fast after slow:ack, fast:lost (tried 3 times)".
std::string described(const CoverageGap& gap, const Symbols& symbols);

}  // namespace xieta
