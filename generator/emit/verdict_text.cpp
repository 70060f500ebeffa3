#include <fmt/format.h>

#include <cmath>

#include "emit/summary.hpp"
#include "support/plural.hpp"

namespace xieta {

std::string sentence(const Verdict& verdict, const Symbols& symbols, double discount) {
  const Rival& rival = verdict.rivals.back();
  const std::string name = rival_name(rival, symbols);
  const double low = rival.gain.low * (1 - discount), high = rival.gain.high * (1 - discount);
  switch (verdict.advice) {
    case Verdict::ship:
      return fmt::format("Ship it{}: it beats {} by at least {:.3g} a step.",
                         verdict.basis == Verdict::resampled ? "" : ", if the model is right", name,
                         low);
    case Verdict::keep:
      return fmt::format("Keep {}: this controller {}.", name,
                         high < 0 ? fmt::format("earns at least {:.3g} a step less", -high)
                                  : "is not shown to earn more");
    case Verdict::log_more:
      break;
  }
  if (rival.gain.low == rival.gain.high) {
    return fmt::format(
        "Log more: so far nothing better than {} shows, but the log cannot rule it out.", name);
  }
  return fmt::format("Log more: its gain over {} could be anything from {:.3g} to {:.3g} a step.",
                     name, low, high);
}

std::string rival_name(const Rival& rival, const Symbols& symbols) {
  switch (rival.kind) {
    case Rival::random:
      return "random inputs";
    case Rival::logged:
      return "the logged behaviour";
    case Rival::fixed:
      return "always sending " + symbols.inputs[rival.input];
    case Rival::baseline:
      break;
  }
  return "your rule";
}

std::string basis_label(Verdict::Basis basis) {
  return basis == Verdict::resampled ? "estimated by resampling the log"
         : basis == Verdict::counts  ? "estimated from the model's counts"
                                     : "predicted by the model";
}

std::string described(const CoverageGap& gap, const Symbols& symbols) {
  std::vector<std::string> steps;
  steps.reserve(gap.history.size());
  for (const auto& [input, output] : gap.history) {
    steps.push_back(fmt::format("{}:{}", symbols.inputs[input], symbols.outputs[output]));
  }
  return fmt::format(
      "{} {} (tried {})", symbols.inputs[gap.input],
      steps.empty() ? "at the start" : fmt::format("after {}", fmt::join(steps, ", ")),
      counted(std::llround(gap.tries), "time"));
}

}  // namespace xieta
