#include "cli/options/generate.hpp"
#include "domain/error.hpp"
#include "read/spelling.hpp"

namespace xieta::cli {

void require(const Requirements& requirements, const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  if (const auto least = requirements.least_value; least && verdict.value.total.low < *least) {
    throw UnmetRequirement(
        "the controller's value is {:.6g} to {:.6g}, and at least {} is required; {}",
        verdict.value.total.low, verdict.value.total.high, *least,
        verdict.value.total.high < *least ? "require less" : "log more");
  }
  if (requirements.must_win && verdict.advice != Verdict::ship) {
    const Symbols& symbols = findings.problem.symbols;
    std::string advice = sentence(findings);
    for (const CoverageGap& gap : verdict.gaps)
      advice += fmt::format(" Log {}.", described(gap, symbols));
    throw UnmetRequirement("the controller is required to win. {}", shown(advice, SIZE_MAX));
  }
}

std::vector<Option> verdict_options() {
  return {
      {"baseline", Option::reads, "FILE",
       "your own rule to beat: CSV with state, input, output, next"},
      {"must-win", Option::flag, "", "fail with status 1 unless the verdict is to ship it"},
      {"min-value", Option::value, "V",
       "fail with status 1 unless the discounted reward is at least V, at the low end of its "
       "interval"},
      {"trust-model", Option::flag, "",
       "judge on the model's own counts: quicker, but blind to a wrong structure"},
  };
}

Requirements read_requirements(const Arguments& arguments) {
  Requirements requirements{.must_win = arguments.has("must-win")};
  if (arguments.has("min-value")) requirements.least_value = arguments.number("min-value");
  return requirements;
}

}  // namespace xieta::cli
