#include "emit/summary.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

namespace xieta {

void write_summary(std::ostream& out, const Findings& findings) {
  const Model& model = findings.learned.model;
  nlohmann::ordered_json json{{"xieta", XIETA_VERSION},
                              {"inputs", model.symbols.inputs.names()},
                              {"outputs", model.symbols.outputs.names()}};
  if (const auto& log = findings.log) {
    json["log"] = {{"steps", log->length()}, {"runs", log->runs.size()}};
    json["seconds"]["learn"] = findings.learn_seconds;
    json["model"]["learner"] = findings.learned.learner;
  }
  json["model"]["states"] = model.size();
  json["model"]["tracked"] = is_tracked(model);
  for (const auto& [name, figure] : findings.learned.figures) json["model"][name] = figure;
  if (const auto& design = findings.design) {
    json["discount"] = findings.discount;
    json["controller"] = {{"states", design->controller.size()}, {"open_loop", design->open_loop}};
    json["value"] = {{"predicted", design->value}, {"estimate", design->value}};
    json["seconds"]["solve"] = findings.solve_seconds;
  }
  out << json.dump(2) << '\n';
}

}  // namespace xieta
