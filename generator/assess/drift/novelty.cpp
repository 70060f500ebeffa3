#include "assess/drift/excess.hpp"

#include "support/numbering.hpp"

namespace xieta {

std::vector<Novelty> find_novelties(const Symbols& known, const Traces& log) {
  const auto& [inputs, outputs] = log.symbols;
  std::vector<bool> new_input, new_output;  // by event
  for (const auto& [input, output] : log.steps) {
    new_input.push_back(!known.inputs.find(inputs[input]));
    new_output.push_back(!known.outputs.find(outputs[output]));
  }

  std::vector<Novelty> found;
  Numbering<std::pair<bool, std::string>> places;
  std::size_t time = 0;
  const auto note = [&](bool is_input, const std::string& name) {
    const std::size_t place = places({is_input, name});
    if (place == found.size()) found.push_back({is_input, name, 0, {time, time}});
    ++found[place].count;
    found[place].stretch.last = time;
  };
  for (const Run& run : log.runs) {
    for (const Event event : run.events) {
      if (new_input[event]) note(true, inputs[log.steps[event].input]);
      if (new_output[event]) note(false, outputs[log.steps[event].output]);
      ++time;
    }
  }
  return found;
}

}  // namespace xieta
