#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/task.hpp"

namespace xieta {

/// A table of `input,output,reward`, with optional `previous_input` and `previous_output`.
struct RewardsTable {
  struct Row {
    Step step;
    /// An empty cell matches anything, and the first step too. The row that names more wins.
    std::optional<Input> previous_input;
    std::optional<Output> previous_output;
    double reward;
    std::size_t line;
  };

  std::string name;
  Symbols symbols;
  std::vector<Row> rows;
};

RewardsTable read_rewards(const std::string& path);

/// The automaton that pays the table's rewards, over `symbols`, which must hold all of the table's.
/// Each of `steps` needs exactly one reward. Other steps that have none get the table's lowest, so
/// that nothing is planned on them.
Task make_task(const RewardsTable& table, const Symbols& symbols, const std::vector<Step>& steps,
               double discount);

/// The steps that a hand-written model allows, or that a learned one has evidence for.
std::vector<Step> shown_steps(const Model& model);

/// A model and its task, over the symbols of both.
struct RewardedModel {
  Model model;
  Task task;
};

/// The rewards are the model's own plus the table's, if there is one.
RewardedModel with_rewards(const Model& model, const std::optional<RewardsTable>& table,
                           double discount);

}  // namespace xieta
