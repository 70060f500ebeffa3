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
  require(symbols.size() > 0 && Alphabet<Symbol>::sorted(symbols.names()).size() == symbols.size(),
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

}  // namespace

Model parse_saved_model(const std::string& text, const std::string& name) {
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
    return from_json(json);
  } catch (const Json::exception& error) {
    throw damaged(error);
  } catch (const Damage& error) {
    throw damaged(error);
  }
}

}  // namespace xieta
