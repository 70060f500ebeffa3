#include "emit/summary.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

#include "domain/table_layout.hpp"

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
    json["model"]["description"] = findings.learned.description;
    if (!findings.learned.reason.empty()) json["model"]["reason"] = findings.learned.reason;
  }
  json["model"]["states"] = model.size();
  json["model"]["tracked"] = is_tracked(model);
  for (const auto& [name, figure] : findings.learned.figures) json["model"][name] = figure;
  if (const auto& design = findings.design) {
    json["discount"] = findings.discount;
    json["controller"] = {{"states", design->controller.size()},
                          {"bytes", table_bytes(design->controller)},
                          {"open_loop", design->open_loop},
                          {"randomised", design->controller.is_randomised()}};
    json["value"] = {{"predicted", design->value}, {"estimate", design->value}};
    if (design->bounds) {
      json["value"].update(
          {{"worst_case", design->bounds->low}, {"best_case", design->bounds->high}});
    }
    if (design->closed_loop_value) json["value"]["closed_loop"] = *design->closed_loop_value;
    for (const auto& [states, value] : design->sizes) {
      json["sizes"].push_back(
          {{"states", states}, {"bytes", table_bytes(states, model.symbols)}, {"value", value}});
    }
    for (std::size_t k = 0; k < findings.budgets.size(); ++k) {
      json["value"]["long_run"] = findings.long_run.reward;
      json["budgets"].push_back(
          {{"at_most", findings.budgets[k].limit}, {"spent", findings.long_run.costs[k]}});
    }
    json["seconds"]["solve"] = findings.solve_seconds;
  }
  out << json.dump(2) << '\n';
}

}  // namespace xieta
