#include "emit/export/export.hpp"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <ostream>

#include "emit/labels.hpp"

namespace xieta {
namespace {

/// Graphviz refuses a string of over 16 kB, and nobody could read one.
constexpr std::size_t most_names = 12;

constexpr std::string_view opening = R"(digraph {
  rankdir=LR
  node [shape=box, style=rounded, fontname=Helvetica]
  edge [fontname=Helvetica, fontsize=10]
  start [shape=point]
)";

/// Graphviz expands entities as well as backslashes.
std::string literal(std::string_view label) {
  return '"' +
         absl::StrReplaceAll(std::string(label),
                             {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\n"}}) +
         '"';
}

/// Such as "fast:ack 0.9, pays 2".
std::string described(const Model& model, Input input, const Branch& branch) {
  std::string text = listed({{Step{input, branch.output}}}, model.symbols);
  if (model.bounds.empty()) {
    text += fmt::format(" {:.3g}", branch.probability);
  } else {
    const auto [low, high] = model.bounds[model.place(branch)];
    text += fmt::format(" [{:.3g}, {:.3g}]", low, high);
  }
  return branch.reward == 0 ? text : fmt::format("{}, pays {:.4g}", text, branch.reward);
}

}  // namespace

void write_dot(std::ostream& out, const Model& model) {
  out << opening;
  for (const auto& [state, probability] : model.start) {
    out << "  start -> " << state
        << (probability < 1 ? fmt::format(" [label=\"{:.3g}\"]\n", probability) : "\n");
  }
  for (State state : model.states()) {
    out << "  " << state << " [label=" << literal(legible(model.name(state))) << "]\n";
    std::map<State, std::vector<std::string>> lines_to;
    for (Input input : model.symbols.inputs.all()) {
      for (const Branch& branch : model.row(state, input)) {
        lines_to[branch.next].push_back(described(model, input, branch));
      }
    }
    for (auto& [next, lines] : lines_to) {
      if (lines.size() > most_names + 1) {
        lines[most_names] = fmt::format("and {} more", lines.size() - most_names);
        lines.resize(most_names + 1);
      }
      out << "  " << state << " -> " << next
          << " [label=" << literal(fmt::format("{}", fmt::join(lines, "\n"))) << "]\n";
    }
  }
  out << "}\n";
}

void write_dot(std::ostream& out, const Controller& controller,
               const std::vector<std::string>& names) {
  const Symbols& symbols = controller.symbols;
  out << opening << "  start -> 0\n";
  for (Node node : controller.nodes()) {
    out << "  " << node << " [label="
        << literal(legible(names[node]) + "\nsend " +
                   legible(symbols.inputs[controller.inputs[node]]))
        << "]\n";
    for (const auto& [next, outputs] : exits(controller, node)) {
      out << "  " << node << " -> " << next
          << " [label=" << literal(listed(outputs, symbols, most_names)) << "]\n";
    }
    for (const auto& [to, chance] : controller.detours_from(node)) {
      out << "  " << node << " -> " << to
          << fmt::format(" [label=\"{:.3g}\", style=dashed]\n", 1.0 * chance / certain);
    }
  }
  out << "}\n";
}

}  // namespace xieta
