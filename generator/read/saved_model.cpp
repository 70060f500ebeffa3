#include "read/model_file.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "domain/error.hpp"
#include "read/json_stream.hpp"
#include "read/names.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_steps = std::size_t{1} << 40U;

struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void require(bool holds, const char* otherwise) {
  if (!holds) throw Damage(otherwise);
}

template <class I>
I index(const Json& json, std::size_t count = UINT32_MAX) {
  require(json.is_number_integer(), "an index is not written as a whole number");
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
  require(symbols.size() <= max_symbols, "an alphabet is past the limit");
  require(std::ranges::all_of(symbols.names(), is_name), "a symbol is empty, too long or no text");
  return symbols;
}

StateWeight state_weight(const Json& pair) { return {index<State>(pair.at(0)), pair.at(1)}; }

double amount(const Json& json) {
  require(std::abs(json.get<double>()) <= max_amount, "a number is too large");
  return json;
}

double chance(const Json& json) {
  require(json.is_number() && json >= 0 && json <= 1, "a chance is out of range");
  return json;
}

/// Collects one model's long lists as they are parsed, which may be before the alphabets are.
class Lists {
 public:
  /// A JsonTaker, for paths that begin at the model's own object.
  bool take(std::span<const std::string> path, const Json& value) {
    if (path.size() == 4 && path[0] == "states" && path[2] == "branches") {
      take_branch(value);
    } else if (path.size() == 2 && path[0] == "states") {
      take_state(value);
    } else if (path.size() == 2 && path[0] == "sent_means") {
      take_means(value, 0, sent_means_);
    } else if (path.size() == 2 && path[0] == "start") {
      model_.start.push_back(state_weight(value));
    } else if (path.size() == 2 && path[0] == "device_states") {
      require(value.is_array(), "a device's states are no list");
      std::ranges::transform(value, std::back_inserter(settings_.device_states.emplace_back()),
                             state_weight);
    } else {
      return false;
    }
    return true;
  }

  /// Takes what is left of the model's object.
  void close(const Json& rest) {
    settings_.delay = index<std::size_t>(rest.value("delay", Json(0U)), max_delay + 1);
    settings_.pools_inputs = rest.value("pools_inputs", false);
    settings_.weight = rest.value("weight", 1.0);
    require(settings_.weight > 0 && settings_.weight <= 1, "a weight is out of range");
  }

  Fitted fitted(const Symbols& symbols, const std::vector<std::string>& columns) && {
    Fitted result = settings_;
    result.means = by_name(std::move(means_), columns, inputs_.size());
    result.model = std::move(*this).model(result.delay > 0 ? delayed_symbols(symbols) : symbols);
    for (const auto& states : result.device_states) {
      require_distribution(states);
      for (const StateWeight& entry : states)
        require(entry.state < result.model.size(), "an index is out of range");
    }
    if (result.delay == 0) return result;
    result.sent_means =
        by_name(std::move(sent_means_), columns, symbols.inputs.size() * symbols.outputs.size());
    const Model& model = result.model;
    const std::size_t before_arrival = model.row(State(0), Input(symbols.inputs.size())).size();
    require(offers_inputs_everywhere(model) && before_arrival > 0 &&
                before_arrival < model.rows(State(0)).size(),
            "a model with a delay lacks a row");
    return result;
  }

 private:
  using Columns = std::vector<std::vector<double>>;

  static void take_means(const Json& list, std::size_t first, Columns& columns) {
    columns.resize(std::max(columns.size(), list.size() - first));
    for (std::size_t i = first; i < list.size(); ++i) {
      columns[i - first].push_back(first == 0 && list.at(i).is_null() ? NAN : amount(list.at(i)));
    }
  }

  static Measurements by_name(Columns columns, const std::vector<std::string>& names,
                              std::size_t length) {
    Measurements result;
    for (std::size_t i = 0; i < names.size(); ++i) {
      require(i < columns.size() && columns[i].size() == length, "a branch lacks a mean");
      require(result.emplace(names[i], std::move(columns[i])).second, "a column is measured twice");
    }
    return result;
  }

  Model model(Symbols symbols) && {
    const std::size_t states = state_ends_.size();
    require(states * symbols.inputs.size() <= max_state_symbols, "its size is past the limit");
    model_.symbols = std::move(symbols);
    for (const std::size_t end : state_ends_) divide_into_rows(end);
    for (const Branch& branch : model_.branches) {
      require(branch.output < model_.symbols.outputs.size() && branch.next < states,
              "an index is out of range");
    }
    for (const StateWeight& start : model_.start)
      require(start.state < states, "a start is out of range");
    require_distribution(model_.start);
    for (const std::size_t given : {model_.state_names.size(), model_.fallback.size()}) {
      require(given == 0 || given == states, "only some states have a name or a fallback");
    }
    require(std::ranges::all_of(model_.state_names, is_name) && !repeated(model_.state_names),
            "a state's name is empty, repeated or no text");
    return std::move(model_);
  }

  void take_branch(const Json& branch) {
    constexpr std::size_t first_mean = 6;
    inputs_.push_back(index<Input>(branch.at(0)));
    model_.branches.push_back({.output = index<Output>(branch.at(1)),
                               .next = index<State>(branch.at(2)),
                               .probability = branch.at(3),
                               .reward = amount(branch.at(5)),
                               .evidence = branch.at(4)});
    require(model_.branches.back().evidence >= 0, "evidence is negative");
    take_means(branch, first_mean, means_);
  }

  void take_state(const Json& state) {
    if (state.contains("name")) model_.state_names.push_back(state["name"]);
    if (state.contains("fallback")) {
      model_.fallback.push_back(index<State>(state["fallback"]));
      require(model_.fallback.back() <= state_ends_.size(), "a fallback comes after its state");
    }
    state_ends_.push_back(inputs_.size());
  }

  /// For the next state, whose branches stop at `end`.
  void divide_into_rows(std::size_t end) {
    std::size_t next = model_.row_starts.back();
    require(next < end, "a state has no branches");
    for (Input input : model_.symbols.inputs.all()) {
      const std::size_t first = next;
      while (next < end && inputs_[next] == input) ++next;
      const auto row = std::span(model_.branches).subspan(first, next - first);
      require(std::ranges::is_sorted(row, {}, &Branch::output), "branches are out of order");
      if (!row.empty()) require_distribution(row);
      model_.row_starts.push_back(next);
    }
    require(next == end, "a branch's input is out of range or out of order");
  }

  Fitted settings_;
  Model model_;
  std::vector<Input> inputs_;  ///< By branch.
  Columns means_, sent_means_;
  std::vector<std::size_t> state_ends_;
};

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

void check_format(const Json& format, const std::string& name) {
  if (format == saved_model_format) return;
  throw BadInput("{}: this JSON is not a saved model; 'xieta learn' writes one", name);
}

void check_version(const Json& version, const std::string& name) {
  require(version.is_number() && version >= 1, "its version is no number");
  if (version <= saved_model_version) return;
  throw BadInput("{}: the model has format {}, and this xieta reads up to {}; upgrade xieta", name,
                 version.dump(), saved_model_version);
}

StepCount step_count(const Json& entry) {
  StepCount step{{index<Input>(entry.at(0)), index<Output>(entry.at(1))},
                 static_cast<double>(index<std::size_t>(entry.at(2), max_steps))};
  for (const Json& input : entry.at(3)) step.avoided.push_back(index<Input>(input));
  require(std::ranges::is_sorted(step.avoided), "avoided inputs are out of order");
  step.ends = entry.size() > 4 && entry[4].get<bool>();
  return step;
}

Device device(const Json& json) {
  Device result;
  json.at("name").get_to(result.name);
  require(is_name(result.name), "a device's name is empty, too long or no text");
  result.steps = index<std::size_t>(json.at("steps"), max_steps);
  for (const auto& ratio : json.at("ratios").items())
    result.ratios[ratio.key()] = amount(ratio.value());
  return result;
}

/// All but its lists. Each key may be left out.
void read_origin(const Json& json, std::size_t inputs, Origin& origin) {
  origin.runs = index<std::size_t>(json.value("runs", Json(0U)), max_steps);
  origin.episodes = index<std::size_t>(json.value("episodes", Json(0U)), max_steps);
  if (json.contains("lifetime")) {
    Lifetime& lifetime = origin.lifetime.emplace();
    std::ranges::transform(json["lifetime"].at("opening"), std::back_inserter(lifetime.opening),
                           chance);
    lifetime.later = std::min(chance(json["lifetime"].at("later")), longest_episode_discount);
  }
  if (json.contains("risky_step"))
    origin.risky_step = index<std::size_t>(json["risky_step"], max_events);
  origin.move_chance = chance(json.value("move_chance", Json(0)));
  const auto& names = Origin::names_of_inputs;
  const auto kind = std::ranges::find(names, json.value("logged_inputs", std::string(names[0])));
  require(kind != names.end(), "'logged_inputs' is unknown");
  origin.inputs = static_cast<Origin::Inputs>(kind - names.begin());
  origin.tails = json.value("tails", Measurements());
  for (const auto& [column, tails] : origin.tails)
    require(tails.size() == inputs, "an input lacks a tail");
}

void check_steps(const Origin& origin, const Symbols& symbols) {
  require(origin.steps.size() <= max_events, "it has too many steps");
  require(!origin.risky_step || *origin.risky_step < origin.steps.size(),
          "'risky_step' is not among its steps");
  for (const auto& [step, count, avoided, ends] : origin.steps) {
    require(step.input < symbols.inputs.size() && step.output < symbols.outputs.size() &&
                (avoided.empty() || avoided.back() < symbols.inputs.size()),
            "an index is out of range");
  }
}

Ensemble parse_ensemble(TextFile& file) {
  Ensemble ensemble;
  Lists mixture;                    // of format 1
  const std::vector<Lists> one(1);  // the last of a group is still being read
  std::map<std::string, std::vector<Lists>> groups{
      {"components", one}, {"replicates", one}, {"recent", one}, {"twins", one}};
  const Json json = parse_json(file, [&](const std::vector<std::string>& path, const Json& value) {
    // At once, since another format's states would look damaged.
    if (path.size() == 1 && path[0] == "format") check_format(value, file.name());
    if (path.size() == 1 && path[0] == "version") check_version(value, file.name());
    if (path.size() < 2) return false;
    if (groups.contains(path[0])) {
      std::vector<Lists>& group = groups[path[0]];
      if (path.size() > 2) return group.back().take(std::span(path).subspan(2), value);
      require(group.size() <= max_components, "it has too many models");
      group.back().close(value);
      group.emplace_back();
      return true;
    }
    if (path.size() == 2 && path[0] == "devices") {
      ensemble.origin.devices.push_back(device(value));
      return true;
    }
    if (path.size() > 2 || path[0] != "steps") return mixture.take(path, value);
    ensemble.origin.steps.push_back(step_count(value));
    return true;
  });
  check_format(json.value("format", Json()), file.name());
  check_version(json.at("version"), file.name());

  Symbols& symbols = ensemble.symbols;
  symbols.inputs = alphabet<Input>(json.at("inputs"));
  symbols.outputs = alphabet<Output>(json.at("outputs"));
  ensemble.coding.input = fields(json, "input_fields", symbols.inputs.names());
  ensemble.coding.output = fields(json, "output_fields", symbols.outputs.names());
  const auto measured = json.value("measured", std::vector<std::string>());
  const auto group = [&](const char* key) {
    std::vector<Fitted> models;
    groups[key].pop_back();
    for (Lists& lists : groups[key]) models.push_back(std::move(lists).fitted(symbols, measured));
    for (const Fitted& fitted : models) {
      require(fitted.device_states.empty() ||
                  fitted.device_states.size() == ensemble.origin.devices.size(),
              "it lacks some devices");
    }
    return models;
  };
  if (json["version"] == 1) {
    ensemble.components = components_of_format_1(std::move(mixture).fitted(symbols, measured));
    ensemble.replicates = group("twins");

  } else {
    ensemble.components = group("components");
    ensemble.replicates = group("replicates");
    ensemble.recent = group("recent");
    read_origin(json, symbols.inputs.size(), ensemble.origin);
  }
  require(!ensemble.components.empty(), "it has no components");
  require(ensemble.replicates.empty() || ensemble.replicates.size() == 2 * split_count,
          "it lacks some replicates, or has too many");
  check_steps(ensemble.origin, symbols);
  return ensemble;
}

}  // namespace

Ensemble read_saved_model(TextFile file) {
  const auto damaged = [&](std::string_view cause) {
    // A parser's complaint begins with its own code, and may end with any amount of the file.
    if (cause.starts_with('[')) cause.remove_prefix(cause.find(' ') + 1);
    return BadInput("{}: the saved model is damaged ({}); learn it again", file.name(),
                    shown(cause.substr(0, cause.find("; last read")), 160));
  };
  try {
    return parse_ensemble(file);
  } catch (const Json::exception& error) {
    throw damaged(error.what());
  } catch (const Damage& error) {
    throw damaged(error.what());
  }
}

}  // namespace xieta
