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

/// In plain words, which begin "Ship it", "Keep", "Log more" or "Try it".
std::string sentence(const Findings& findings);
std::string described(const Doubt& doubt, const Findings& findings);

/// What a rate is for: "a step", "an episode" or such as "for each unit of airtime".
std::string rate_unit(const Findings& findings);
/// The same for a budget, which is never for an episode.
std::string spending_unit(const Findings& findings);
/// Such as "in the long run".
std::string rate_span(const Findings& findings);
/// Such as "0.48 (0.46 to 0.5) a step, where spec.toml:7 allows 0.5".
std::string described_budget(std::size_t budget, const Findings& findings);

/// The significant digits, three or more, with which any two of these that differ by `gap` do so in
/// print.
int digits_for(std::initializer_list<double> values, double gap);
/// Those for all of a verdict's rates, or totals.
int digits_for(const Verdict& verdict, Estimate Worth::*part);

/// Such as "random inputs", "always sending fast" or "your rule".
std::string rival_name(const Rival& rival, const Symbols& symbols);

/// How much better any controller could be, by Design::bound.
std::string bound_sentence(const Findings& findings);

/// Such as "estimated by resampling the log".
std::string basis_label(Basis basis);

/// Such as "fast after slow:ack, fast:lost (tried 3 times)".
std::string described(const CoverageGap& gap, const Symbols& symbols);

}  // namespace xieta
