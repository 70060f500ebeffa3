#include "learn/window/window.hpp"

#include <fmt/core.h>

#include "learn/delay.hpp"
#include "learn/smooth.hpp"
#include "learn/window/choose.hpp"
#include "support/plural.hpp"

namespace xieta {

Learned learn_window(const Traces& traces, const WindowOptions& options) {
  const HistoryTree tree =
      options.history
          ? HistoryTree(
                {options.history->first, options.history->second, options.delay.value_or(0)}, true)
          : choose_histories(traces, options.delay);
  const Window window = options.history ? tree.window() : tree.window_used();

  const std::size_t in_flight = window.steps_in_flight();
  const CountedHistories histories = in_flight == 0
                                         ? count_histories(traces, tree)
                                         : count_histories(without_delay(traces, in_flight), tree);
  constexpr double fewest_to_cluster = 10;
  Clustering clustering = options.clustering;
  if (!options.history) clustering.least_evidence = fewest_to_cluster;
  const Groups clusters = cluster_histories(histories, clustering);
  const Groups blocks = split_until_deterministic(histories, clusters);
  const Model model = smoothed(merge_blocks(histories, blocks), options.smoothing);

  Fitted fitted = delayed(model, in_flight);
  fitted.pools_inputs = !histories.sees_current_input;

  return {std::move(fitted),
          "window",
          fmt::format("history {}{},{} and delay {}: {} full histor{}, {}, {}",
                      options.history ? "" : "up to ", window.inputs, window.outputs, window.delay,
                      histories.full_histories, histories.full_histories == 1 ? "y" : "ies",
                      counted(clusters.size(), "cluster"), counted(blocks.size(), "state")),
          {{"input_history", window.inputs},
           {"output_history", window.outputs},
           {"delay", window.delay},
           {"histories", histories.full_histories},
           {"clusters", clusters.size()},
           {"reduced_states", blocks.size()}}};
}

}  // namespace xieta
