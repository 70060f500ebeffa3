#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "emit/summary.hpp"
#include "support/plural.hpp"

namespace xieta {

namespace {

/// Such as "40,000", to one significant digit and a half.
std::string roughly(double count) {
  const double unit = std::pow(10, std::floor(std::log10(count))) / 2;
  std::string digits = fmt::format("{:.0f}", unit * std::ceil(count / unit));
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string log_more_sentence(const Findings& findings, const std::string& name) {
  const Verdict& verdict = findings.verdict;
  const Worth& gain = verdict.rivals.back().gain;
  std::string text;
  if (gain.rate.low == gain.rate.high) {
    text =
        fmt::format("so far nothing better than {} shows, but the log cannot rule it out.", name);
  } else if (gain.rate.low > 0) {
    text = fmt::format(
        "it beats {} {}, but from the start its discounted gain could be anything from {:.3g} to "
        "{:.3g}.",
        name, rate_span(findings), gain.total.low, gain.total.high);
  } else {
    text = fmt::format("its gain over {} could be anything from {:.3g} to {:.3g} {}.", name,
                       gain.rate.low, gain.rate.high, rate_unit(findings));
  }
  if (verdict.may_be_negligible && gain.rate.low < gain.rate.high)
    text += " The two may be too close to matter.";
  if (const auto steps = verdict.steps_to_settle) {
    // Devices are resampled whole, so longer logs of the same ones may settle nothing.
    const Origin& origin = findings.ensemble.origin;
    const double devices = origin.devices.size();
    text += fmt::format(" About {} steps in all{} should settle it.", roughly(*steps),
                        devices > 1
                            ? fmt::format(", from {} devices,",
                                          roughly(std::ceil(devices * *steps / origin.length())))
                            : "");
  }
  return "Log more: " + text;
}

}  // namespace

std::string sentence(const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  const Rival& rival = verdict.rivals.back();
  const std::string name = rival_name(rival, findings.problem.symbols), unit = rate_unit(findings);
  const Estimate& gain = rival.gain.rate;
  switch (verdict.advice) {
    case Verdict::ship:
      if (verdict.basis == Basis::model && is_early_gain(rival.gain, findings.discount())) {
        return fmt::format(
            "Ship it, if the model is right: from the start it beats {} by at least {:.3g} in all.",
            name, rival.gain.total.low);
      }
      return fmt::format("Ship it{}: it beats {} by at least {:.3g} {}.",
                         verdict.basis == Basis::resampled ? "" : ", if the model is right", name,
                         gain.low, unit);
    case Verdict::keep:
      return fmt::format("Keep {}: this controller {}.", name,
                         gain.high < 0
                             ? fmt::format("earns at least {:.3g} {} less", -gain.high, unit)
                             : "is not shown to earn more");
    case Verdict::try_it:
      return fmt::format("Try it on the plant first: the model favours it over {}, but {}", name,
                         described(verdict.doubts.front(), findings));
    case Verdict::log_more:
      break;
  }
  return log_more_sentence(findings, name);
}

std::string described(const Doubt& doubt, const Findings& findings) {
  const auto& [kind, place, amount] = doubt;
  const std::string unit = rate_unit(findings);
  switch (kind) {
    case Doubt::unexplained_inputs:
      return "the log's inputs may have followed something that it lacks. Mark random draws in a "
             "'drawn' column, or say how they were chosen with 'chosen_by' under [log].";
    case Doubt::counts_only:
      return fmt::format(
          "its counts alone cannot show whether it has the plant's structure. {}, or give "
          "--trust-model.",
          findings.ensemble.selection ? "Log more steps" : "Generate from the log itself");
    case Doubt::risky_step: {
      const Ensemble& ensemble = findings.ensemble;
      const auto [input, output] = ensemble.origin.steps[ensemble.origin.risky_step.value()].step;
      return fmt::format(
          "episodes tend to stop after {}:{}, and the model does not know when. State that with "
          "[[end]], or give the last step an output of its own.",
          ensemble.symbols.inputs[input], ensemble.symbols.outputs[output]);
    }
    case Doubt::spends_more_lately:
      return fmt::format(
          "the plant changed while it was logged, and by the end the controller would spend about "
          "{:.3g} {}, where {} allows {}.",
          amount, spending_unit(findings), findings.problem.budgets[place].name,
          findings.problem.budgets[place].limit);
    case Doubt::end_bin:
      return fmt::format(
          "{:.0f}% of the readings of {} lie in one end bin, which hides how far out "
          "they are. Move the edges.",
          100 * amount, findings.ensemble.coding.output[place].column);
    case Doubt::rare_output:
      return fmt::format("it relies on the output {}, which the log shows only {}.",
                         findings.problem.symbols.outputs[Output(place)],
                         counted(std::llround(amount), "time"));
    case Doubt::over_budget:
      return fmt::format("it may pass a budget: {}.", described_budget(place, findings));
    case Doubt::loses_lately:
      return fmt::format(
          "the plant changed while it was logged, and by the end the controller would "
          "lose about {:.2g} {}.",
          -amount, unit);
    case Doubt::loses_in_long_run:
      return fmt::format(
          "only over episodes like the log's: in the long run it loses about {:.2g} {}.", -amount,
          spending_unit(findings));
    case Doubt::loses_at_start:
      break;
  }
  return "it starts so slowly that it earns less within your horizon.";
}

std::string bound_sentence(const Findings& findings) {
  // A share of a total near 0 would say nothing.
  constexpr double rounding = 1e-6, largest_share = 0.5;
  const Design& design = findings.design();
  const double gap = design.bound - design.value, share = gap / std::abs(design.value);
  const double over_random = design.value - findings.verdict.rivals.front().value.total.predicted;
  const std::string model = fmt::format(
      "on this model{}", findings.problem.budgets.empty() ? "" : ", even without a budget");
  const std::string total = fmt::format("in all at discount {}", findings.discount());
  if (gap <= rounding * std::min(std::abs(design.value), std::abs(over_random))) {
    return fmt::format("no controller of any size earns more {}, {}", model, total);
  }
  if (share > largest_share || share <= rounding) {
    return fmt::format("no controller of any size earns more than {:.3g} more {}, {}", gap, model,
                       total);
  }
  const double unit = std::pow(10, std::floor(std::log10(100 * share)) - 1);
  return fmt::format("no controller of any size earns more than {:.2g}% more {}: {:.3g} {}",
                     unit * std::ceil(100 * share / unit), model, gap, total);
}

std::string spending_unit(const Findings& findings) {
  const std::string& duration = findings.problem.duration;
  return duration.empty() ? "a step" : "for each unit of " + duration;
}

std::string rate_unit(const Findings& findings) {
  const Measure::Unit unit = reward_rate(findings.ensemble, findings.problem).unit;
  return unit == Measure::episode ? "an episode" : spending_unit(findings);
}

std::string rate_span(const Findings& findings) {
  if (has_endings(findings.ensemble, findings.problem)) return "up to an ending";
  const Lifetime lifetime = reward_rate(findings.ensemble, findings.problem).lifetime;
  if (lifetime.is_settled) return "in the long run";
  return fmt::format("over episodes like the log's, of about {:.0f} steps", lifetime.mean());
}

std::string described_budget(std::size_t budget, const Findings& findings) {
  const auto& [mean, devices, mean_error] = findings.verdict.spending[budget];
  const auto& [name, limit, charges] = findings.problem.budgets[budget];
  const auto with_interval = [](const Estimate& spent) {
    const int digits = digits_for({spent.value}, spent.high - spent.value);
    return spent.low == spent.high ? fmt::format("{:.6g}", spent.value)
                                   : fmt::format("{1:.{0}g} ({2:.{0}g} to {3:.{0}g})", digits,
                                                 spent.value, spent.low, spent.high);
  };
  return fmt::format(
      "{} {}{}, where {} allows {}", with_interval(mean), spending_unit(findings),
      devices ? fmt::format("; 19 devices in 20 stay under {}", with_interval(*devices)) : "", name,
      limit);
}

int digits_for(std::initializer_list<double> values, double gap) {
  constexpr double fewest = 3, most = 15;
  const double needed = std::ceil(std::log10(largest_magnitude(values) / std::abs(gap))) + 1;
  return std::isfinite(needed) && needed <= most ? std::max(needed, fewest) : fewest;
}

int digits_for(const Verdict& verdict, Estimate Worth::*part) {
  const Estimate& own = verdict.value.*part;
  const Rival& rival = verdict.rivals.back();
  // A gain that is far inside its own interval, or is only rounding, is no difference.
  constexpr double rounding = 1e-4, unclear = 0.1;
  const Estimate& gain = rival.gain.*part;
  const double over_random = std::abs((verdict.rivals.front().gain.*part).value);
  const double gap = std::max(std::abs(gain.value), unclear * (gain.high - gain.low));
  const std::initializer_list<double> values{own.value, (rival.value.*part).value};
  return std::max({digits_for(values, gap > rounding * over_random ? gap : 0),
                   digits_for(values, over_random), digits_for(values, own.high - own.low)});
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

std::string basis_label(Basis basis) {
  return basis == Basis::resampled ? "estimated by resampling the log"
         : basis == Basis::counts  ? "estimated from the model's counts"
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
