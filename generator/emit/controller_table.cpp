#include "emit/controller_table.hpp"

#include <ostream>

#include "emit/csv.hpp"

namespace xieta {

void write_controller_table(std::ostream& out, const Controller& controller) {
  const auto& [inputs, outputs] = controller.symbols;
  const bool draws = controller.is_randomised();
  out << "state,input,output,next" << (draws ? ",chance\n" : "\n");
  for (Node node : controller.nodes()) {
    const std::string sent = csv_cell(inputs[controller.inputs[node]]);
    for (Output output : outputs.all()) {
      out << node << ',' << sent << ',' << csv_cell(outputs[output]) << ','
          << controller.next(node, output) << (draws ? ",\n" : "\n");
    }
    for (const auto& [to, chance] : controller.detours_from(node)) {
      out << node << ',' << sent << ",," << to << ',' << chance << '\n';
    }
  }
}

}  // namespace xieta
