#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "domain/table_layout.hpp"
#include "emit/labels.hpp"
#include "emit/summary.hpp"
#include "read/spelling.hpp"
#include "support/plural.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_rules_shown = 4;
constexpr std::size_t widest_rule = 100;

std::string escaped(std::string_view text) { return shown(text, SIZE_MAX); }

/// Such as "state 1: send c; on C go to 0; on D go to 1".
std::string rule(const Controller& controller, Node node) {
  const auto& [inputs, outputs] = controller.symbols;
  const auto successors = exits(controller, node);
  std::string text =
      fmt::format("state {}: send {}", std::size_t{node}, inputs[controller.inputs[node]]);
  for (const auto& [next, answers] : successors) {
    std::vector<std::string> names;
    for (const Output answer : answers) names.push_back(outputs[answer]);
    const std::string when =
        successors.size() == 1 ? "then" : fmt::format("on {}", fmt::join(names, " or "));
    text += fmt::format("; {} go to {}", when, std::size_t{next});
  }
  return escaped(text);
}

void print_rules(std::ostream& out, const Controller& controller) {
  if (controller.size() > most_rules_shown || controller.is_randomised()) return;
  std::string text;
  for (Node node : controller.nodes()) {
    const std::string line = rule(controller, node);
    if (line.size() > widest_rule) return;
    text += labelled("", line);
  }
  out << text;
}

/// One row for the controller and one for each rival, the strongest kind first.
void print_values(std::ostream& out, const Verdict& verdict, const Symbols& symbols,
                  double discount) {
  std::vector<std::pair<std::string, Estimate>> rows{{"this controller", verdict.value}};
  for (auto rival = verdict.rivals.rbegin(); rival != verdict.rivals.rend(); ++rival) {
    rows.emplace_back(escaped(rival_name(*rival, symbols)), rival->value);
  }
  const auto interval = [&](const Estimate& total) {
    const Estimate step = per_step(total, discount);
    return step.low == step.high ? "" : fmt::format("({:.3g} to {:.3g})", step.low, step.high);
  };
  std::size_t name_width = 0, interval_width = 0;
  for (const auto& [name, total] : rows) {
    name_width = std::max(name_width, name.size());
    interval_width = std::max(interval_width, interval(total).size());
  }
  out << labelled("Reward", fmt::format("a step{}, and in all at discount {}; {}",
                                        verdict.basis == Verdict::model ? "" : " (95% interval)",
                                        discount, basis_label(verdict.basis)));
  for (const auto& [name, total] : rows) {
    const Estimate step = per_step(total, discount);
    std::string row = fmt::format("{:{}} {:9.3g} {:{}} {:10.5g}", name, name_width, step.value,
                                  interval(total), interval_width, total.value);
    if (&name == &rows.front().first && verdict.basis != Verdict::model) {
      row += fmt::format("  its model predicts {:.3g} a step", step.predicted);
    }
    out << labelled("", row);
  }
}

}  // namespace

void print_model(std::ostream& out, const Ensemble& ensemble, const Model& model) {
  const std::string symbols = fmt::format("{}, {}", counted(model.symbols.inputs.size(), "input"),
                                          counted(model.symbols.outputs.size(), "output"));
  const auto& selection = ensemble.selection;
  if (!selection) {
    out << labelled("Model", fmt::format("{}, {}", counted(model.size(), "state"), symbols));
    return;
  }
  const Origin& origin = ensemble.origin;
  const std::string runs = origin.episodes > 0 ? counted(origin.episodes, "episode")
                                               : counted(origin.runs, "unbroken run");
  out << labelled("Log",
                  fmt::format("{} in {}; {}", counted(origin.length(), "step"), runs, symbols))
      << labelled("Model",
                  fmt::format("{} learner, {}", selection->learner, selection->description));
  if (!selection->reason.empty()) out << labelled("Chosen", selection->reason);
}

void print_findings(std::ostream& out, const Findings& findings) {
  const auto& [model, budgets, design, long_run] = findings.proposal;
  const Controller& controller = design.controller;
  print_model(out, findings.ensemble, model);
  out << labelled(
      "Controller",
      fmt::format("{} in {}, {}", counted(controller.size(), "state"),
                  counted(table_bytes(controller), "byte"),
                  design.open_loop ? "open loop: what it sends does not depend on the answers"
                                   : "closed loop"));
  print_rules(out, controller);
  for (std::size_t k = 0; k < budgets.size(); ++k) {
    out << labelled("Budget", fmt::format("{:.6g} a step, where {} allows {}", long_run.costs[k],
                                          budgets[k].name, budgets[k].limit));
  }
  if (!budgets.empty()) {
    out << labelled(
        "Long run",
        fmt::format("{:.6g} reward a step{}", long_run.reward,
                    controller.is_randomised() ? "; the controller draws, so give it a seed" : ""));
  }
  if (const auto bounds = design.bounds) {
    out << labelled("Bounds", fmt::format("{:.6g} to {:.6g}, if the plant has the model's states",
                                          bounds->low, bounds->high));
  }
  if (const auto closed = design.closed_loop_value) {
    out << labelled("Closed loop",
                    fmt::format("{:.6g}, a gain of {:.3g}", *closed, *closed - design.value));
  }
  const Verdict& verdict = findings.verdict;
  print_values(out, verdict, model.symbols, findings.discount());
  out << labelled("Verdict", escaped(sentence(verdict, model.symbols, findings.discount())));
  for (const CoverageGap& gap : verdict.gaps)
    out << labelled("", "try " + escaped(described(gap, model.symbols)));
}

}  // namespace xieta
