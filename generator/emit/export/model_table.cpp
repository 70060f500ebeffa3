#include "emit/export/export.hpp"

#include <fmt/core.h>

#include <ostream>

#include "emit/csv.hpp"

namespace xieta {

void write_model_table(std::ostream& out, const Model& model) {
  const auto& [inputs, outputs] = model.symbols;
  std::vector<double> start(model.size());
  for (const auto& [state, probability] : model.start) start[state] += probability;

  out << "state,input,output,next," << (model.bounds.empty() ? "probability" : "low,high")
      << ",reward,start\n";
  for (const auto& [state, input, row] : model.all_rows()) {
    const std::string from = csv_cell(model.name(state)) + ',' + csv_cell(inputs[input]);
    for (const Branch& branch : row) {
      const std::size_t b = model.place(branch);
      const std::string chance =
          model.bounds.empty() ? fmt::format("{}", branch.probability)
                               : fmt::format("{},{}", model.bounds[b].low, model.bounds[b].high);
      out << fmt::format("{},{},{},{},{},{}\n", from, csv_cell(outputs[branch.output]),
                         csv_cell(model.name(branch.next)), chance, branch.reward, start[state]);
    }
  }
}

}  // namespace xieta
