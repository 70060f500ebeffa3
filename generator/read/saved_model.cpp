#include "read/saved_model.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "domain/error.hpp"
#include "domain/saved_format.hpp"

namespace xieta {
namespace {

using Json = nlohmann::json;

struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void require(bool holds, const char* otherwise) {
  if (!holds) throw Damage(otherwise);
}

template <class I>
I index(const Json& json, std::size_t count) {
  require(json.is_number_unsigned() && json.get<std::size_t>() < count, "an index is out of range");
  return I(json.get<std::size_t>());
}

template <class Range>
void require_distribution(const Range& options) {
  double total = 0;
  for (const auto& option : options) {
    require(option.probability >= 0, "a probability is negative");
    total += option.probability;
  }
  require(std::abs(total - 1) < 1e-9, "probabilities do not sum to 1");
}

template <class Symbol>
Alphabet<Symbol> alphabet(const Json& json) {
  Alphabet<Symbol> symbols(json.get<std::vector<std::string>>());
  require(symbols.size() > 0 && !repeated(symbols.names()),
          "an alphabet is empty or repeats a name");
  return symbols;
}

void append_state(Model& model, const Json& state, std::size_t states) {
  const auto& [inputs, outputs] = model.symbols;
  if (state.contains("name")) model.state_names.push_back(state["name"]);
  if (state.contains("fallback")) model.fallback.push_back(index<State>(state["fallback"], states));
  const Json& branches = state.at("branches");
  auto next = branches.begin();
  for (Input input : inputs.all()) {
    const std::size_t first = model.branches.size();
    for (; next != branches.end() && index<Input>(next->at(0), inputs.size()) == input; ++next) {
      model.branches.push_back({.output = index<Output>(next->at(1), outputs.size()),
                                .next = index<State>(next->at(2), states),
                                .probability = next->at(3),
                                .reward = next->at(5),
                                .evidence = next->at(4)});
      require(model.branches.back().evidence >= 0, "evidence is negative");
    }
    const auto row = std::span(model.branches).subspan(first);
    require(std::ranges::is_sorted(row, {}, &Branch::output), "branches are out of order");
    if (!row.empty()) require_distribution(row);
    model.end_row();
  }
  require(!branches.empty() && next == branches.end(), "branches are missing or out of order");
}

Model from_json(const Json& json) {
  Model model{
      .symbols = {alphabet<Input>(json.at("inputs")), alphabet<Output>(json.at("outputs"))}};
  const Json& states = json.at("states");
  for (const Json& state : states) append_state(model, state, states.size());
  for (const Json& start : json.at("start")) {
    model.start.push_back({index<State>(start.at(0), states.size()), start.at(1)});
  }
  require_distribution(model.start);
  for (const std::size_t given : {model.state_names.size(), model.fallback.size()}) {
    require(given == 0 || given == states.size(), "only some states have a name or a fallback");
  }
  for (State state : ids<State>(model.fallback.size())) {
    require(model.fallback[state] <= state, "a fallback comes after its state");
  }
  return model;
}

Bins bins(const Json& field, std::size_t values) {
  Bins result{index<int>(field.at("decimals"), max_decimals + 1)};
  for (const Json& edge : field.at("edges")) {
    require(edge.is_number_integer() && edge == edge.get<Scaled>() &&
                (result.edges.empty() || edge > result.edges.back()),
            "edges are not rising whole numbers");
    result.edges.push_back(edge);
  }
  require(!result.edges.empty() && (values == result.size() || values == result.size() + 1),
          "bins and their names do not match");
  return result;
}

std::vector<Field> fields(const Json& json, const char* key,
                          const std::vector<std::string>& names) {
  std::vector<Field> all;
  if (!json.contains(key)) return all;
  double combinations = 1;
  for (const Json& item : json[key]) {
    Field& field = all.emplace_back();
    item.at("column").get_to(field.column);
    item.at("values").get_to(field.values);
    if (item.contains("edges")) field.bins = bins(item, field.values.size());
    combinations *= field.values.size();
  }
  require(!all.empty() && combinations == names.size() && symbol_names(all) == names,
          "fields do not make up their alphabet");
  return all;
}

Measurements means(const Json& json) {
  Measurements columns;
  std::size_t place = 6;  // after a branch's own numbers
  for (const std::string& column : json.value("measured", std::vector<std::string>())) {
    require(!columns.contains(column), "a column is measured twice");
    std::vector<double>& values = columns[column];
    for (const Json& state : json["states"]) {
      for (const Json& branch : state["branches"]) values.push_back(branch.at(place));
    }
    ++place;
  }
  return columns;
}

}  // namespace

MeasuredModel parse_saved_model(const std::string& text, const std::string& name) {
  const auto damaged = [&](const std::exception& error) {
    return BadInput("{}: the saved model is damaged ({:.160}); learn it again", name, error.what());
  };
  try {
    const Json json = Json::parse(text);
    if (json.value("format", "") != saved_model_format) {
      throw BadInput("{}: this JSON is not a saved model; 'xieta learn' writes one", name);
    }
    if (const int version = json.at("version"); version < 1 || version > saved_model_version) {
      throw BadInput("{}: the model has format {}, and this xieta reads up to {}; upgrade xieta",
                     name, version, saved_model_version);
    }
    MeasuredModel saved{from_json(json)};
    saved.coding.input = fields(json, "input_fields", saved.model.symbols.inputs.names());
    saved.coding.output = fields(json, "output_fields", saved.model.symbols.outputs.names());
    saved.means = means(json);
    return saved;
  } catch (const Json::exception& error) {
    throw damaged(error);
  } catch (const Damage& error) {
    throw damaged(error);
  }
}

}  // namespace xieta
