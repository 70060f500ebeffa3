#include "solve/open_loop.hpp"

#include <algorithm>
#include <map>
#include <optional>

#include "domain/error.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

/// The task's mode joins the hidden state, since the rewards still depend on it.
Model deaf_model(const Model& model, const Task& task, const Symbols& symbols) {
  Model deaf{.symbols = symbols};
  for (const auto& [state, probability] : model.start) {
    deaf.start.push_back({task.pair(state, Mode(0)), probability});
  }
  for (State state : model.states()) {
    for (Mode mode : task.modes()) {
      for (Input input : symbols.inputs.all()) {
        std::map<State, double> chances;
        double reward = 0;
        for (const Branch& branch : model.row(state, input)) {
          const Task::Move& move = task.move(mode, {input, branch.output});
          chances[task.pair(branch.next, move.next)] += branch.probability;
          reward += branch.probability * (branch.reward + move.reward);
        }
        for (const auto& [next, chance] : chances) {
          deaf.branches.push_back({Output(0), next, chance, reward});
        }
        deaf.end_row();
      }
    }
  }
  return deaf;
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

bool is_stuck(const std::vector<std::optional<Mode>>& row) {
  return std::ranges::none_of(row, [](const auto& next) { return next.has_value(); });
}

void avoid_dead_ends(SafeMoves& moves) {
  for (bool changed = true; changed;) {
    changed = false;
    for (auto& row : moves) {
      for (std::optional<Mode>& next : row) {
        if (!next || !is_stuck(moves[*next])) continue;
        next.reset();
        changed = true;
      }
    }
  }
}

}  // namespace

DeafProblem without_outputs(const Model& model, const Task& task) {
  SafeMoves moves = safe_moves(task, model.symbols);
  avoid_dead_ends(moves);
  if (is_stuck(moves[0])) {
    throw UnmetRequirement(
        "no controller can keep the prohibitions without hearing the outputs; drop --open-loop");
  }
  const Symbols symbols{model.symbols.inputs, Alphabet<Output>({"any"})};
  Task deaf(symbols, task.discount(), moves.size());
  for (Mode mode : deaf.modes()) {
    if (is_stuck(moves[mode])) continue;  // nothing leads here
    for (Input input : symbols.inputs.all()) {
      deaf.move(mode, {input, Output(0)}).next = moves[mode][input].value_or(mode);
      if (!moves[mode][input]) deaf.forbid(mode, input);
    }
  }
  return {deaf_model(model, task, symbols), deaf};
}

Controller ignoring_outputs(const Controller& deaf, const Symbols& symbols) {
  Controller controller{symbols, deaf.inputs};
  for (const Node next : deaf.edges) {
    controller.edges.insert(controller.edges.end(), symbols.outputs.size(), next);
  }
  return controller;
}

}  // namespace xieta
