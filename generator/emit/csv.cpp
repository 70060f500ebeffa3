#include "emit/csv.hpp"

#include <absl/strings/str_replace.h>

#include <ostream>

#include "read/spelling.hpp"

namespace xieta {

std::string csv_cell(std::string_view name) {
  std::string text = (is_formula(name) ? "'" : "") + std::string(name);
  const bool plain = text.find_first_of(",;\"\t\r\n") == std::string::npos &&
                     !text.starts_with(' ') && !text.ends_with(' ');
  if (plain) return text;
  return '"' + absl::StrReplaceAll(text, {{"\"", "\"\""}}) + '"';
}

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
