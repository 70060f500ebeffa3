#include "emit/controller_table.hpp"

#include <ostream>

#include "emit/csv.hpp"

namespace xieta {

void write_controller_table(std::ostream& out, const Controller& controller) {
  const auto& [inputs, outputs] = controller.symbols;
  out << "state,input,output,next\n";
  for (Node node : controller.nodes()) {
    for (Output output : outputs.all()) {
      out << node << ',' << csv_cell(inputs[controller.inputs[node]]) << ','
          << csv_cell(outputs[output]) << ',' << controller.next(node, output) << '\n';
    }
  }
}

}  // namespace xieta
