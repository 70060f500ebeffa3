#include "cli/notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "domain/untried.hpp"
#include "emit/csv.hpp"
#include "emit/labels.hpp"
#include "read/spelling.hpp"

namespace xieta::cli {
namespace {

constexpr std::size_t most_situations_shown = 3;
constexpr std::size_t most_steps_shown = 4;
constexpr std::size_t most_inputs_shown = 6;

std::string listed(const std::vector<Input>& inputs, const Symbols& symbols) {
  std::vector<std::string> names;
  for (const Input input : inputs) {
    if (names.size() < most_inputs_shown) names.push_back(shown(symbols.inputs[input]));
  }
  if (names.size() < inputs.size()) {
    names.push_back(fmt::format("{} more", inputs.size() - names.size()));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

/// Such as "after send:lost, wait:idle".
std::string described(const std::vector<Situation>& all, const Situation& situation,
                      const Symbols& symbols) {
  std::vector<std::string> steps;
  auto way = situation.way;
  for (; way && steps.size() < most_steps_shown; way = all[way->first].way) {
    steps.push_back(fmt::format("{}:{}", shown(symbols.inputs[way->second.input]),
                                shown(symbols.outputs[way->second.output])));
  }
  if (way) steps.emplace_back("...");
  if (steps.empty()) return "at the start";
  return fmt::format("after {}", fmt::join(steps.rbegin(), steps.rend(), ", "));
}

}  // namespace

void print_reading(std::ostream& out, const std::vector<std::string>& notes, const Coding& coding) {
  for (const std::string& note : notes) out << labelled("Note", note);
  for (const auto* side : {&coding.input, &coding.output}) {
    for (const Field& field : *side) {
      if (!field.bins) continue;
      out << labelled("Bins", fmt::format("{} at {}, in units of {}", shown(field.column),
                                          fmt::join(edge_values(*field.bins), ", "),
                                          unscaled(1, field.bins->decimals)));
    }
  }
}

void print_untried(std::ostream& out, const Model& model) {
  const std::vector<Situation> all = situations(model);
  std::vector<const Situation*> lacking;
  std::size_t pairs = 0;
  const std::size_t inputs = model.symbols.inputs.size();
  for (const Situation& situation : all) {
    // Any log misses some inputs in situations that it seldom saw. That alone is not worth a line.
    if (!situation.untried.empty() && !situation.is_rare(inputs)) lacking.push_back(&situation);
    pairs += situation.untried.size();
  }
  if (lacking.empty()) return;
  out << labelled("Untried",
                  fmt::format("{} of {} (situation, input) pairs; --untried FILE lists them", pairs,
                              all.size() * inputs));
  std::ranges::stable_sort(lacking, std::greater(), &Situation::visits);
  lacking.resize(std::min(lacking.size(), most_situations_shown));
  for (const Situation* situation : lacking) {
    out << labelled(
        "", fmt::format("{} (seen {:.0f} times): {}", described(all, *situation, model.symbols),
                        situation->visits, listed(situation->untried, model.symbols)));
  }
}

void write_untried(std::ostream& out, const Model& model) {
  const std::vector<Situation> all = situations(model);
  out << "state,situation,visits,input\n";
  for (const Situation& situation : all) {
    for (const Input input : situation.untried) {
      out << fmt::format("{},{},{:.0f},{}\n", csv_cell(model.name(situation.state)),
                         csv_cell(described(all, situation, model.symbols)), situation.visits,
                         csv_cell(model.symbols.inputs[input]));
    }
  }
}

void print_prohibitions(std::ostream& out, const Problem& problem, const Controller& controller) {
  if (problem.prohibitions.empty()) return;
  out << labelled(
      "Rules", fmt::format("{} checked on every path of the table", problem.prohibitions.size()));
  std::vector<Input> barred;
  for (Input input : controller.symbols.inputs.all()) {
    if (!problem.task.ever_allows(input)) barred.push_back(input);
  }
  if (!barred.empty()) {
    out << labelled("", "never available: " + listed(barred, controller.symbols));
  }
}

}  // namespace xieta::cli
