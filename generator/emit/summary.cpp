#include "emit/summary.hpp"

#include <array>
#include <nlohmann/json.hpp>
#include <ostream>

#include "domain/table_layout.hpp"

namespace xieta {

namespace {

using Json = nlohmann::ordered_json;

Json as_json(const Estimate& estimate) {
  return {{"predicted", estimate.predicted},
          {"estimate", estimate.value},
          {"low", estimate.low},
          {"high", estimate.high}};
}

void add_verdict(Json& json, const Verdict& verdict, const Symbols& symbols, double discount) {
  constexpr std::array advice{"ship", "keep", "log_more"};
  constexpr std::array bases{"held_out", "counts", "model"};
  constexpr std::array kinds{"random", "logged", "fixed", "baseline"};
  json["verdict"] = {{"advice", advice[verdict.advice]},
                     {"sentence", sentence(verdict, symbols, discount)},
                     {"basis", bases[verdict.basis]},
                     {"against", kinds[verdict.rivals.back().kind]},
                     {"to_log", Json::array()}};
  for (const CoverageGap& gap : verdict.gaps) {
    Json history = Json::array();
    for (const auto& [input, output] : gap.history) {
      history.push_back({{"input", symbols.inputs[input]}, {"output", symbols.outputs[output]}});
    }
    json["verdict"]["to_log"].push_back(
        {{"after", history}, {"input", symbols.inputs[gap.input]}, {"tries", gap.tries}});
  }
  json["value"] = as_json(verdict.value);
  json["value"]["per_step"] = as_json(per_step(verdict.value, discount));
  for (const Rival& rival : verdict.rivals) {
    Json& entry = json["rivals"][kinds[rival.kind]];
    if (rival.kind == Rival::fixed) entry["input"] = symbols.inputs[rival.input];
    entry.update({{"value", as_json(rival.value)}, {"gain", as_json(rival.gain)}});
  }
}

Json model_json(const Ensemble& ensemble, const Model& model, double seconds) {
  Json json{{"xieta", XIETA_VERSION},
            {"inputs", model.symbols.inputs.names()},
            {"outputs", model.symbols.outputs.names()}};
  const Origin& origin = ensemble.origin;
  if (!origin.steps.empty()) json["log"] = {{"steps", origin.length()}, {"runs", origin.runs}};
  if (const auto& selection = ensemble.selection) {
    json["seconds"]["learn"] = seconds;
    json["model"] = {{"learner", selection->learner}, {"description", selection->description}};
    if (!selection->reason.empty()) json["model"]["reason"] = selection->reason;
    json["model"].update(selection->figures);
  }
  json["model"]["states"] = model.size();
  json["model"]["tracked"] = is_tracked(model);
  return json;
}

}  // namespace

void write_summary(std::ostream& out, const Ensemble& ensemble, const Model& model,
                   double seconds) {
  out << model_json(ensemble, model, seconds).dump(2) << '\n';
}

void write_summary(std::ostream& out, const Findings& findings, Seconds seconds) {
  const auto& [model, budgets, design, long_run] = findings.proposal;
  Json json = model_json(findings.ensemble, model, seconds.learn);
  json["discount"] = findings.discount();
  json["controller"] = {{"states", design.controller.size()},
                        {"bytes", table_bytes(design.controller)},
                        {"open_loop", design.open_loop},
                        {"randomised", design.controller.is_randomised()}};
  add_verdict(json, findings.verdict, model.symbols, findings.discount());
  if (design.bounds) {
    json["value"].update({{"worst_case", design.bounds->low}, {"best_case", design.bounds->high}});
  }
  if (design.closed_loop_value) json["value"]["closed_loop"] = *design.closed_loop_value;
  for (const auto& [states, value] : design.sizes) {
    json["sizes"].push_back(
        {{"states", states}, {"bytes", table_bytes(states, model.symbols)}, {"value", value}});
  }
  for (std::size_t k = 0; k < budgets.size(); ++k) {
    json["value"]["long_run"] = long_run.reward;
    json["budgets"].push_back({{"at_most", budgets[k].limit}, {"spent", long_run.costs[k]}});
  }
  json["seconds"]["solve"] = seconds.solve;
  json["seconds"]["judge"] = seconds.judge;
  out << json.dump(2) << '\n';
}

}  // namespace xieta
