#include "learn/window/window.hpp"

#include <fmt/core.h>

#include "learn/delay.hpp"
#include "learn/smooth.hpp"
#include "learn/window/refine.hpp"

namespace xieta {

Learned learn_window(const Traces& traces, const WindowOptions& options) {
  const auto [inputs, outputs] = options.history.value_or(std::pair(3, 2));
  const HistoryTree tree({inputs, outputs, options.delay.value_or(0)}, true);
  const Window& window = tree.window();

  const CountedHistories histories =
      count_histories(without_delay(traces, window.steps_in_flight()), tree);
  const Groups clusters = cluster_histories(histories, options.clustering);
  const Groups blocks = split_until_deterministic(histories, clusters);
  const Model model = smoothed(merge_blocks(histories, blocks), options.smoothing);

  return {with_delay(model, window.steps_in_flight()),
          "window",
          fmt::format("history {},{} and delay {}: {} full histories, {} clusters, {} states",
                      window.inputs, window.outputs, window.delay, histories.full_histories,
                      clusters.size(), blocks.size()),
          {{"input_history", window.inputs},
           {"output_history", window.outputs},
           {"delay", window.delay},
           {"histories", histories.full_histories},
           {"clusters", clusters.size()},
           {"reduced_states", blocks.size()}}};
}

}  // namespace xieta
