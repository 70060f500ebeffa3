#pragma once

#include <optional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/task.hpp"

namespace xieta {

/// What a reviewer wants to know of one node. Its figures are the model's predictions.
struct NodeStory {
  static constexpr std::size_t longest_history = 6;

  /// The best other input that the task allows.
  struct RunnerUp {
    Input input;
    double loss = 0;  ///< Of discounted reward, if it is sent once here. It may be negative.
  };

  Node node;
  double share = 0;           ///< Of the discounted steps.
  std::vector<double> flows;  ///< That share, by the output that answers.
  /// Of a shortest history that reaches it, by steps that the model expects if there are any.
  std::optional<std::size_t> depth;
  std::vector<Step> history;  ///< Its last steps.
  double evidence = 0;  ///< How often the log tried its input in the model's states, on average.
  std::optional<RunnerUp> runner_up;
};

/// Of node 0 and the other busiest nodes, `most` at most, in the order of their numbers. A
/// controller that draws keeps a budget, which reward alone cannot rank, and has no runners-up.
std::vector<NodeStory> explain(const Model& model, const Task& task, const Controller& controller,
                               std::size_t most);

}  // namespace xieta
