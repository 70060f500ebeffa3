#include "read/tables.hpp"

#include <fmt/format.h>
#include <cmath>
#include <map>

#include "read/names.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

void add_detour(const Table& table, double chance, Node to, std::vector<Detour>& detours) {
  double total = chance;
  for (const Detour& detour : detours) total += detour.chance;
  if (chance < 1 || chance != std::floor(chance) || total >= certain) {
    table.fail("a state's chances must be whole numbers above 0 that sum to less than {}", certain);
  }
  detours.push_back({to, static_cast<std::uint16_t>(chance)});
}

void note_missing_rows(const std::string& file, const std::vector<bool>& listed,
                       const std::vector<std::string>& states, const Alphabet<Output>& outputs,
                       std::vector<std::string>& notes) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> named;
  for (std::size_t edge = 0; edge < listed.size() && named.size() < most_named; ++edge) {
    if (listed[edge]) continue;
    named.push_back(fmt::format("'{}' in state '{}'", shown(outputs[Output(edge % outputs.size())]),
                                shown(states[edge / outputs.size()])));
  }
  if (named.empty()) return;
  const std::size_t more = std::ranges::count(listed, false) - named.size();
  notes.push_back(fmt::format("{}: the rule stays where it is on outputs that have no row: {}{}",
                              file, fmt::join(named, ", "),
                              more > 0 ? fmt::format(" and {} more", more) : ""));
}

}  // namespace

Controller read_controller(const std::string& path, const Symbols& symbols,
                           std::vector<std::string>* notes) {
  Table table(path, {"state", "input", "output", "next"});
  const Column state = table.column("state"), input = table.column("input"),
               output = table.column("output"), next = table.column("next");
  const std::optional<Column> chance = table.find("chance");
  Controller controller{symbols};
  Names names("states", max_states), outputs("outputs", max_symbols);
  outputs.declare(symbols.outputs.names());
  std::vector<std::size_t> undefined_since;  // by node: the line that first named it, or 0
  std::vector<bool> listed;                  // by edge
  std::map<Node, std::pair<std::size_t, std::string>> strangers;  // an unknown output, and its line
  const auto node_in = [&](Column column) {
    const Node node = names.add<Node>(table, column);
    if (node == controller.size()) {
      if (controller.edges.size() >= max_state_symbols) {
        table.fail("{} states times {} outputs are too many", node + 1, symbols.outputs.size());
      }
      controller.inputs.emplace_back();
      controller.edges.insert(controller.edges.end(), symbols.outputs.size(), node);
      if (chance) controller.detours.emplace_back();
      undefined_since.push_back(table.line());
      listed.resize(controller.edges.size());
    }
    return node;
  };

  while (table.next()) {
    const Node from = node_in(state), to = node_in(next);
    const auto x = symbols.inputs.find(table.symbol(input));
    if (!x) table.fail("the plant has no input '{}'; mend its name", shown(table.text(input)));
    if (undefined_since[from] == 0 && controller.inputs[from] != *x) {
      table.fail("state '{}' already sends '{}'; a state sends one input", shown(table.text(state)),
                 shown(symbols.inputs[controller.inputs[from]]));
    }
    controller.inputs[from] = *x;
    undefined_since[from] = 0;
    if (chance && !table.text(*chance).empty()) {
      add_detour(table, table.number(*chance), to, controller.detours[from]);
      continue;
    }
    const auto y = symbols.outputs.find(table.symbol(output));
    if (!y) {
      outputs.add<Output>(table, output);  // refuses one that looks like the plant's
      strangers.try_emplace(from, table.line(), table.text(output));
      continue;
    }
    if (listed[from * symbols.outputs.size() + *y]) {
      table.fail("state '{}' lists output '{}' twice; keep one", shown(table.text(state)),
                 shown(table.text(output)));
    }
    listed[from * symbols.outputs.size() + *y] = true;
    controller.next(from, *y) = to;
  }
  for (const auto& [node, stranger] : strangers) {
    for (Output y : symbols.outputs.all()) {
      if (listed[node * symbols.outputs.size() + y]) continue;
      throw BadInput(
          "{}:{}: the plant has no output '{}', and state '{}' has no row for '{}'; mend the name, "
          "or add that row",
          table.name(), stranger.first, shown(stranger.second), shown(names.all()[node]),
          shown(symbols.outputs[y]));
    }
  }
  for (Node node : controller.nodes()) {
    if (undefined_since[node] == 0) continue;
    throw BadInput("{}:{}: state '{}' has no rows of its own; add them, or mend its name",
                   table.name(), undefined_since[node], shown(names.all()[node]));
  }
  if (notes) note_missing_rows(table.name(), listed, names.all(), symbols.outputs, *notes);
  return controller;
}

}  // namespace xieta
