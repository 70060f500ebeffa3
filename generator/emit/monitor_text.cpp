#include <fmt/format.h>

#include "emit/header_contents.hpp"
#include "emit/speller.hpp"

namespace xieta {

std::string monitor_text(const HeaderContents& contents) {
  if (!contents.monitor) return "";
  const Speller spell(contents);
  const std::string outputs = spell.constant("output_count");
  const Speller::Method observe{
      "Takes the controller's state before it steps, and the plant's answer to its input. Says\n"
      "whether the plant has stopped behaving as learned, and if so starts afresh.",
      spell.in_c() ? "int" : "bool", "observe",
      fmt::format("size_t state, {} output", spell.global("Output")),
      fmt::format(R"(const size_t seen = {0}(output);
  return state < {1} && seen < {2} &&
         xieta_accumulate(self->sums, {3} + state * {2}, {2}, seen, {4}u,
                          XIETA_READ({5}[seen])) != 0;)",
                  spell.cast("size_t"), spell.constant("state_count"), outputs,
                  spell.array("drains"), contents.monitor->gain, spell.array("thresholds"))};
  return "\n/// Watches one controller's plant for change.\n" +
         spell.object("Monitor", {{fmt::format("uint16_t sums[{}]", outputs), "{}"}}, {observe});
}

}  // namespace xieta
