#include "emit/summary.hpp"

#include <array>
#include <cmath>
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

Json as_json(const Worth& worth) {
  Json json = as_json(worth.total);
  json["rate"] = as_json(worth.rate);
  return json;
}

void add_budgets_and_devices(Json& json, const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  for (std::size_t k = 0; k < verdict.spending.size(); ++k) {
    const auto& [mean, devices, mean_error] = verdict.spending[k];
    json["value"]["long_run"] = verdict.value.rate.predicted;
    json["budgets"].push_back({{"at_most", findings.problem.budgets[k].limit},
                               {"spent", mean.value},
                               {"low", mean.low},
                               {"high", mean.high}});
    if (devices) json["budgets"].back()["devices"] = as_json(*devices);
  }
  for (std::size_t d = 0; d < verdict.devices.size(); ++d) {
    const Device& device = findings.ensemble.origin.devices[d];
    json["devices"].push_back({{"name", device.name},
                               {"steps", device.steps},
                               {"rate", verdict.devices[d].rate},
                               {"spent", verdict.devices[d].spent}});
  }
}

void add_verdict(Json& json, const Findings& findings) {
  const Verdict& verdict = findings.verdict;
  const Symbols& symbols = findings.problem.symbols;
  constexpr std::array advice{"ship", "keep", "log_more", "try"};
  constexpr std::array bases{"held_out", "counts", "model"};
  constexpr std::array kinds{"random", "logged", "fixed", "baseline"};
  json["verdict"] = {{"advice", advice[verdict.advice]},
                     {"sentence", sentence(findings)},
                     {"basis", bases[static_cast<std::size_t>(verdict.basis)]},
                     {"against", kinds[verdict.rivals.back().kind]},
                     {"doubts", Json::array()},
                     {"to_log", Json::array()}};
  for (const Doubt& doubt : verdict.doubts)
    json["verdict"]["doubts"].push_back(described(doubt, findings));
  if (verdict.steps_to_settle)
    json["verdict"]["steps_to_settle"] = std::round(*verdict.steps_to_settle);
  for (const CoverageGap& gap : verdict.gaps) {
    Json history = Json::array();
    for (const auto& [input, output] : gap.history) {
      history.push_back({{"input", symbols.inputs[input]}, {"output", symbols.outputs[output]}});
    }
    json["verdict"]["to_log"].push_back(
        {{"after", history}, {"input", symbols.inputs[gap.input]}, {"tries", gap.tries}});
  }
  json["value"] = as_json(verdict.value);
  json["value"]["per_step"] = as_json(scaled(verdict.value.total, 1 - findings.discount()));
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
  const auto& [model, design, price] = findings.proposal;
  Json json = model_json(findings.ensemble, model, seconds.learn);
  json["discount"] = findings.discount();
  json["controller"] = {{"states", design.controller.size()},
                        {"bytes", table_bytes(design.controller)},
                        {"open_loop", design.open_loop},
                        {"randomised", design.controller.is_randomised()}};
  add_verdict(json, findings);
  json["value"]["bound"] = design.bound;
  if (design.bounds) {
    json["value"].update({{"worst_case", design.bounds->low}, {"best_case", design.bounds->high}});
  }
  if (design.closed_loop_value) json["value"]["closed_loop"] = *design.closed_loop_value;
  for (const auto& [states, value] : design.sizes) {
    json["sizes"].push_back(
        {{"states", states}, {"bytes", table_bytes(states, model.symbols)}, {"value", value}});
  }
  add_budgets_and_devices(json, findings);
  json["seconds"]["solve"] = seconds.solve;
  json["seconds"]["judge"] = seconds.judge;
  out << json.dump(2) << '\n';
}

}  // namespace xieta
