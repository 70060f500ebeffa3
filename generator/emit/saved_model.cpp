#include "emit/saved_model.hpp"

#include <nlohmann/json.hpp>
#include <ostream>

#include "domain/saved_format.hpp"

namespace xieta {
namespace {

using Json = nlohmann::ordered_json;

Json state_json(const Model& model, State state) {
  Json json;
  if (!model.state_names.empty()) json["name"] = model.state_names[state];
  if (!model.fallback.empty()) json["fallback"] = std::size_t{model.fallback[state]};
  Json& branches = json["branches"] = Json::array();
  for (Input input : model.symbols.inputs.all()) {
    for (const Branch& branch : model.row(state, input)) {
      branches.push_back({std::size_t{input}, std::size_t{branch.output}, std::size_t{branch.next},
                          branch.probability, branch.evidence, branch.reward});
    }
  }
  return json;
}

}  // namespace

void write_saved_model(std::ostream& out, const Model& model) {
  Json start = Json::array();
  for (const auto& [state, probability] : model.start) {
    start.push_back({std::size_t{state}, probability});
  }
  const Json head{{"format", saved_model_format},
                  {"version", saved_model_version},
                  {"inputs", model.symbols.inputs.names()},
                  {"outputs", model.symbols.outputs.names()},
                  {"start", start}};
  out << "{\n";
  for (const auto& item : head.items())
    out << "  " << Json(item.key()) << ": " << item.value() << ",\n";
  out << "  \"states\": [";
  for (State state : model.states())
    out << (state == 0 ? "\n    " : ",\n    ") << state_json(model, state);
  out << "\n  ]\n}\n";
}

}  // namespace xieta
