#include "plan/open_loop.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "domain/error.hpp"
#include "domain/rules.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

/// The task's mode joins the hidden state, since the rewards still depend on it.
Model unobserved_model(const Model& model, const Task& task, const Symbols& symbols) {
  Model blind{.symbols = symbols};
  for (const auto& [state, probability] : model.start) {
    blind.start.push_back({task.pair(state, Mode(0)), probability});
  }
  for (State state : model.states()) {
    for (Mode mode : task.modes()) {
      if (!model.components.empty()) blind.components.push_back(model.components[state]);
      for (Input input : symbols.inputs.all()) {
        std::map<State, double> chances;
        double reward = 0;
        for (const Branch& branch : model.row(state, input)) {
          const Task::Move& move = task.move(mode, {input, branch.output});
          chances[task.pair(branch.next, move.next)] += branch.probability;
          reward += branch.probability * (branch.reward + move.reward);
        }
        for (const auto& [next, chance] : chances) {
          blind.branches.push_back({Output(0), next, chance, reward});
        }
        blind.end_row();
      }
    }
  }
  return blind;
}

/// By set of modes that the task may be in, and by input: the set that follows, if all allow it.
using SafeMoves = std::vector<std::vector<std::optional<Mode>>>;

SafeMoves safe_moves(const Task& task, const Symbols& symbols) {
  Numbering<std::vector<Mode>, Mode> sets;
  sets({Mode(0)});
  SafeMoves moves;
  while (moves.size() < sets.size()) {
    Task::check_size(symbols, sets.size());
    const std::vector<Mode> modes = sets[moves.size()];
    auto& row = moves.emplace_back(symbols.inputs.size());
    for (Input input : symbols.inputs.all()) {
      if (!std::ranges::all_of(modes, [&](Mode mode) { return task.allows(mode, input); })) {
        continue;
      }
      std::vector<Mode> next;
      for (const Mode mode : modes) {
        for (Output output : symbols.outputs.all()) {
          next.push_back(task.move(mode, {input, output}).next);
        }
      }
      std::ranges::sort(next);
      next.erase(std::unique(next.begin(), next.end()), next.end());
      row[input] = sets(next);
    }
  }
  return moves;
}

}  // namespace

OpenLoopProblem without_outputs(const Model& model, const Task& task) {
  const SafeMoves moves = safe_moves(task, model.symbols);
  const Symbols symbols{model.symbols.inputs, Alphabet<Output>({"any"})};
  Task blind(symbols, task.discount(), moves.size());
  for (Mode mode : blind.modes()) {
    for (Input input : symbols.inputs.all()) {
      blind.move(mode, {input, Output(0)}).next = moves[mode][input].value_or(mode);
      if (!moves[mode][input]) blind.forbid(mode, input);
    }
  }
  if (!forbid_dead_ends(blind, symbols)) {
    throw UnmetRequirement(
        "no controller can keep the prohibitions without hearing the outputs; drop --open-loop");
  }
  return {unobserved_model(model, task, symbols), smallest(blind, symbols)};
}

Controller ignoring_outputs(const Controller& blind, const Symbols& symbols) {
  Controller controller{symbols, blind.inputs};
  for (const Node next : blind.edges) {
    controller.edges.insert(controller.edges.end(), symbols.outputs.size(), next);
  }
  return controller;
}

}  // namespace xieta
