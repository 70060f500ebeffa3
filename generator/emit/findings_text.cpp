#include <fmt/format.h>

#include <algorithm>
#include <array>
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
void print_values(std::ostream& out, const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  const int digits = digits_for(verdict, &Worth::rate);
  const int total_digits = std::max(digits_for(verdict, &Worth::total), 5);
  const bool has_total = findings.problem.duration.empty();  // it takes no account of time
  std::vector<std::array<std::string, 4>> rows;
  const auto add = [&](const std::string& name, const Worth& worth) {
    const Estimate& rate = worth.rate;
    rows.push_back({escaped(name), fmt::format("{:.{}g}", rate.value, digits),
                    rate.low == rate.high
                        ? ""
                        : fmt::format("({1:.{0}g} to {2:.{0}g})", digits, rate.low, rate.high),
                    has_total ? fmt::format("{:.{}g}", worth.total.value, total_digits) : ""});
  };
  add("this controller", verdict.value);
  for (auto rival = verdict.rivals.rbegin(); rival != verdict.rivals.rend(); ++rival) {
    add(rival_name(*rival, findings.problem.symbols), rival->value);
  }
  std::array<std::size_t, 4> widths{};
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  out << labelled(
      "Reward",
      escaped(fmt::format(
          "{} {}{}{}; {}", rate_unit(findings), rate_span(findings),
          verdict.basis == Basis::model ? "" : " (95% interval)",
          has_total ? fmt::format(", and in all at discount {}", findings.discount()) : "",
          basis_label(verdict.basis))));
  for (const auto& [name, rate, interval, total] : rows) {
    out << labelled("", fmt::format("{:{}}  {:>{}} {:{}}  {:>{}}", name, widths[0], rate, widths[1],
                                    interval, widths[2], total, widths[3]));
  }
}

/// The spread of the devices' rates, and the worst few.
void print_devices(std::ostream& out, const Findings& findings) {
  constexpr std::size_t most_named = 3;
  const std::vector<std::size_t> order = worst_devices_first(findings.verdict);
  if (order.empty()) return;
  const auto rate = [&](std::size_t rank) { return findings.verdict.devices[order[rank]].rate; };
  const int digits = digits_for({rate(0)}, rate(order.size() - 1) - rate(0));
  std::vector<std::string> worst;
  for (std::size_t rank = 0; rank < std::min(most_named, order.size() / 2); ++rank) {
    worst.push_back(fmt::format("{} ({:.{}g})",
                                shown(findings.ensemble.origin.devices[order[rank]].name),
                                rate(rank), digits));
  }
  out << labelled(
      "Devices",
      fmt::format("predicted from {1:.{0}g} to {2:.{0}g}, and half above {3:.{0}g}; the worst: {4}",
                  digits, rate(0), rate(order.size() - 1), rate((order.size() - 1) / 2),
                  fmt::join(worst, ", ")));
}

/// What the log was found to show, beyond its steps.
void print_origin(std::ostream& out, const Ensemble& ensemble) {
  constexpr std::size_t most_named = 6;
  const Origin& origin = ensemble.origin;
  std::vector<Step> endings;
  for (const StepCount& entry : origin.steps) {
    if (entry.ends) endings.push_back(entry.step);
  }
  if (!endings.empty()) {
    out << labelled(
        "Endings",
        fmt::format("nothing ever followed {}{}",
                    listed(std::span(endings).first(std::min(endings.size(), most_named)),
                           ensemble.symbols),
                    endings.size() > most_named
                        ? fmt::format(" and {} more", endings.size() - most_named)
                        : ""));
  }
  if (origin.inputs == Origin::drawn_only) {
    out << labelled(
        "Draws", "chosen inputs fared otherwise than drawn ones, so the model rests on the drawn");
  }
  if (origin.move_chance > 0) {
    out << labelled("Moves", fmt::format("devices or episodes stayed in different states; planning "
                                         "assumes a move every {:.0f} steps",
                                         1 / origin.move_chance));
  }
}

}  // namespace

void print_model(std::ostream& out, const Ensemble& ensemble, const Model& model) {
  const std::string symbols = fmt::format("{}, {}", counted(model.symbols.inputs.size(), "input"),
                                          counted(model.symbols.outputs.size(), "output"));
  const auto& selection = ensemble.selection;
  if (!selection) {
    out << labelled("Model", fmt::format("{}, {}", counted(model.size(), "state"), symbols));
    return print_origin(out, ensemble);
  }
  const Origin& origin = ensemble.origin;
  std::string runs = origin.episodes > 0 ? counted(origin.episodes, "episode")
                                         : counted(origin.runs, "unbroken run");
  if (!origin.devices.empty()) runs += ", from " + counted(origin.devices.size(), "device");
  out << labelled("Log",
                  fmt::format("{} in {}; {}", counted(origin.length(), "step"), runs, symbols))
      << labelled("Model",
                  fmt::format("{} learner, {}", selection->learner, selection->description));
  if (!selection->reason.empty()) out << labelled("Chosen", selection->reason);
  print_origin(out, ensemble);
}

void print_findings(std::ostream& out, const Findings& findings) {
  const auto& [model, design, price] = findings.proposal;
  const Controller& controller = design.controller;
  print_model(out, findings.ensemble, model);
  out << labelled(
      "Controller",
      fmt::format("{} in {}, {}", counted(controller.size(), "state"),
                  counted(table_bytes(controller), "byte"),
                  design.open_loop ? "open loop: what it sends does not depend on the answers"
                                   : "closed loop"));
  print_rules(out, controller);
  if (controller.is_randomised()) out << labelled("", "it draws, so give it a seed");
  for (std::size_t k = 0; k < findings.problem.budgets.size(); ++k) {
    out << labelled("Budget", escaped(described_budget(k, findings)));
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
  print_values(out, findings);
  if (findings.problem.duration.empty()) out << labelled("At best", bound_sentence(findings));
  print_devices(out, findings);
  out << labelled("Verdict", escaped(sentence(findings)));
  for (std::size_t i = 1; i < verdict.doubts.size(); ++i) {
    out << labelled("", "Also, " + escaped(described(verdict.doubts[i], findings)));
  }
  for (const CoverageGap& gap : verdict.gaps)
    out << labelled("", "log " + escaped(described(gap, model.symbols)));
}

}  // namespace xieta
