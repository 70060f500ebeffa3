#include "emit/saved_model.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

namespace xieta {
namespace {

using Json = nlohmann::ordered_json;

Json state_json(const Model& model, const Measurements& means, State state) {
  Json json;
  if (!model.state_names.empty()) json["name"] = model.state_names[state];
  if (!model.fallback.empty()) json["fallback"] = std::size_t{model.fallback[state]};
  Json& branches = json["branches"] = Json::array();
  for (Input input : model.symbols.inputs.all()) {
    for (const Branch& branch : model.row(state, input)) {
      branches.push_back({std::size_t{input}, std::size_t{branch.output}, std::size_t{branch.next},
                          branch.probability, branch.evidence, branch.reward});
      for (const auto& column : means) {
        branches.back().push_back(column.second[model.place(branch)]);
      }
    }
  }
  return json;
}

Json fields_json(const std::vector<Field>& fields) {
  Json all = Json::array();
  for (const Field& field : fields) {
    Json json{{"column", field.column}, {"values", field.values}};
    if (field.bins) json.update({{"decimals", field.bins->decimals}, {"edges", field.bins->edges}});
    all.push_back(json);
  }
  return all;
}

Json weights_json(const std::vector<StateWeight>& weights) {
  Json list = Json::array();
  for (const auto& [state, probability] : weights)
    list.push_back({std::size_t{state}, probability});
  return list;
}

/// Writes `"key": [`, and then item(0) .. item(count - 1), a line each.
void write_list(std::ostream& out, const char* key, std::size_t count, const auto& write_item) {
  out << Json(key) << ": [";
  for (std::size_t i = 0; i < count; ++i) {
    out << (i == 0 ? "\n    " : ",\n    ");
    write_item(i);
  }
  out << "\n  ]";
}

void write_fitted(std::ostream& out, const Fitted& fitted) {
  const auto& [model, delay, pools_inputs, means, sent_means, weight, was_expanded, device_states] =
      fitted;
  out << "{\"weight\": " << Json(weight) << ", \"delay\": " << delay
      << ", \"pools_inputs\": " << Json(pools_inputs)
      << ", \"start\": " << weights_json(model.start) << ", ";
  if (!sent_means.empty()) {
    write_list(out, "sent_means", sent_means.begin()->second.size(), [&](std::size_t step) {
      Json list;
      for (const auto& column : fitted.sent_means) list.push_back(column.second[step]);
      out << list;
    });
    out << ", ";
  }
  if (!device_states.empty()) {
    write_list(out, "device_states", device_states.size(),
               [&](std::size_t device) { out << weights_json(fitted.device_states[device]); });
    out << ", ";
  }
  write_list(out, "states", model.size(), [&](std::size_t state) {
    out << state_json(fitted.model, fitted.means, State(state));
  });
  out << '}';
}

void write_models(std::ostream& out, const char* key, const std::vector<Fitted>& models) {
  out << ",\n  ";
  write_list(out, key, models.size(), [&](std::size_t i) { write_fitted(out, models[i]); });
}

}  // namespace

void write_saved_model(std::ostream& out, const Ensemble& ensemble) {
  const Coding& coding = ensemble.coding;
  const Origin& origin = ensemble.origin;
  Json head{{"format", saved_model_format},
            {"version", saved_model_version},
            {"inputs", ensemble.symbols.inputs.names()},
            {"outputs", ensemble.symbols.outputs.names()},
            {"runs", origin.runs},
            {"episodes", origin.episodes},
            {"move_chance", origin.move_chance},
            {"logged_inputs", Origin::names_of_inputs[origin.inputs]}};
  if (!coding.input.empty()) head["input_fields"] = fields_json(coding.input);
  if (!coding.output.empty()) head["output_fields"] = fields_json(coding.output);
  for (const auto& column : ensemble.components.front().means)
    head["measured"].push_back(column.first);
  if (const auto& lifetime = origin.lifetime)
    head["lifetime"] = {{"opening", lifetime->opening}, {"later", lifetime->later}};
  if (origin.risky_step) head["risky_step"] = *origin.risky_step;
  if (!origin.tails.empty()) head["tails"] = origin.tails;
  out << "{\n  ";
  for (const auto& item : head.items()) out << Json(item.key()) << ": " << item.value() << ",\n  ";
  write_list(out, "steps", origin.steps.size(), [&](std::size_t i) {
    const auto& [step, count, avoided, ends] = origin.steps[i];
    out << Json{std::size_t{step.input}, std::size_t{step.output}, static_cast<std::size_t>(count),
                std::vector<std::size_t>(avoided.begin(), avoided.end()), ends};
  });
  if (!origin.devices.empty()) {
    out << ",\n  ";
    write_list(out, "devices", origin.devices.size(), [&](std::size_t i) {
      const auto& [name, steps, ratios] = origin.devices[i];
      out << Json{{"name", name}, {"steps", steps}, {"ratios", ratios}};
    });
  }
  write_models(out, "components", ensemble.components);
  write_models(out, "replicates", ensemble.replicates);
  write_models(out, "recent", ensemble.recent);
  out << "\n}\n";
}

}  // namespace xieta
