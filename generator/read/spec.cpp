#include "read/spec.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "domain/alphabet.hpp"
#include "domain/log.hpp"
#include "domain/rules.hpp"
#include "read/names.hpp"
#include "read/toml_section.hpp"

namespace xieta {
namespace {

namespace fs = std::filesystem;

/// Times max_amount, its square is still finite.
constexpr double max_scale = 1e30;

std::string key_of(const OptionKey& option) { return column_name(option.name); }

void read_setting(const Section& top, const OptionKey& option, const fs::path& folder, Spec& spec) {
  const std::string key = key_of(option);
  if (!top.has(key) || (option.type == OptionKey::boolean && !top.boolean(key))) return;
  std::vector<std::string> values;
  if (option.type == OptionKey::value) {
    values = {fmt::format("{}", fmt::join(top.names(key), ","))};
  } else if (option.type != OptionKey::boolean) {
    values = option.type == OptionKey::path ? std::vector{top.text(key)} : top.texts(key);
    for (std::string& path : values) path = path == "-" ? path : (folder / path).string();
  }
  spec.settings.push_back({option.name, values, top.where(key)});
}

Bins read_edges(const Section& column, std::optional<int> decimals) {
  const std::vector<double> edges = column.numbers("edges");
  Bins bins{decimals.value_or(decimals_for(edges))};
  for (const double edge : edges) {
    const Scaled whole = scaled(edge, bins.decimals);
    column.require(unscaled(whole, bins.decimals) == edge && whole > INT32_MIN, "edges",
                   fmt::format("whole in units of {}, and within 32 bits; change 'decimals'",
                               unscaled(1, bins.decimals)));
    column.require(bins.edges.empty() || whole > bins.edges.back(), "edges", "rising");
    bins.edges.push_back(whole);
  }
  return bins;
}

void describe_field(const Section& column, FieldFormat& field) {
  column.allow({"symbols", "edges", "quantiles", "decimals", "empty"});
  column.require(!column.has("edges") || !column.has("quantiles"), "quantiles",
                 "left out where 'edges' are given");
  if (column.has("decimals")) field.decimals = column.whole("decimals", 0, max_decimals);
  if (column.has("edges")) field.bins = read_edges(column, field.decimals);
  if (column.has("quantiles")) field.quantiles = column.whole("quantiles", 2, max_symbols);
  column.require(field.is_numeric() || !field.decimals, "decimals",
                 "given with 'edges' or 'quantiles'");
  if (column.has("empty")) field.empty = column.text("empty");
  if (!column.has("symbols")) return;
  field.symbols = column.names("symbols");
  column.require(std::ranges::all_of(field.symbols, is_name), "symbols",
                 fmt::format("at most {} bytes each", max_name_bytes));
  column.require(!repeated(field.symbols), "symbols", "different from each other");
  const std::size_t bins = field.bins ? field.bins->size() : field.quantiles;
  column.require(bins == 0 || bins == field.symbols.size(), "symbols",
                 fmt::format("{} names, one for each bin", bins));
}

void describe_fields(const Section& columns, LogFormat& format) {
  for (const std::string& key : columns.keys()) {
    std::vector<std::string> used;
    for (auto* side : {&format.input, &format.output}) {
      for (FieldFormat& field : *side) {
        used.push_back(column_name(field.column));
        if (used.back() == column_name(key)) describe_field(columns.section(key), field);
      }
    }
    columns.require(
        std::ranges::count(used, column_name(key)) > 0, key,
        fmt::format("an input or output of [log], such as '{}'", shown(nearest(key, used))));
  }
}

LogFormat read_log_format(const Section& log) {
  log.allow({"input", "output", "episode", "sequence", "max_step", "device", "duration", "drawn",
             "chosen_by"});
  LogFormat format;
  const auto read_side = [&](const char* key, std::vector<FieldFormat>& side) {
    if (!log.has(key)) return;
    side.clear();
    for (const std::string& column : log.texts(key)) side.push_back({column});
  };
  read_side("input", format.input);
  read_side("output", format.output);
  if (log.has("episode")) format.episode = log.text("episode");
  if (log.has("sequence")) format.sequence = log.text("sequence");
  if (log.has("device")) format.device = log.text("device");
  if (log.has("duration")) format.duration = log.text("duration");
  if (log.has("drawn")) format.drawn = log.text("drawn");
  if (log.has("max_step")) {
    format.max_step = log.number("max_step");
    log.require(format.max_step > 0 && format.sequence, "max_step", "above 0, with a 'sequence'");
  }
  return format;
}

StatedRule read_patterns(const Section& rule) {
  const auto pattern = [&](const char* key) {
    return rule.has(key) ? Pattern{rule.names(key), rule.where(key)} : Pattern();
  };
  StatedRule stated{rule.where()};
  stated.step.input = pattern("input");
  stated.step.output = pattern("output");
  stated.previous.input = pattern("previous_input");
  stated.previous.output = pattern("previous_output");
  return stated;
}

double amount_at(const Section& section, const char* key) {
  const double value = section.number(key);
  section.require(std::abs(value) <= max_amount, key,
                  fmt::format("between {:g} and {:g}", -max_amount, max_amount));
  return value;
}

/// What a reward pays or a budget counts. Without `value` or `column`, it is `usual` if that is
/// given.
StatedRule read_amount(const Section& rule, std::optional<double> usual) {
  StatedRule stated = read_patterns(rule);
  if (!rule.has("column")) {
    rule.require(!rule.has("scale"), "scale", "given with 'column'; a fixed amount has a 'value'");
    stated.reward = usual && !rule.has("value") ? *usual : amount_at(rule, "value");
    return stated;
  }
  for (const char* key : {"value", "previous_input", "previous_output"}) {
    rule.require(!rule.has(key), key, "in a rule of its own, apart from 'column'");
  }
  stated.column = rule.text("column");
  stated.reward = rule.has("scale") ? rule.number("scale") : 1;
  rule.require(std::abs(stated.reward) <= max_scale, "scale",
               fmt::format("between {:g} and {:g}", -max_scale, max_scale));
  return stated;
}

StatedBudget read_budget(const Section& budget) {
  const std::vector<std::string> amount_keys{"input", "output", "value", "column", "scale"};
  std::vector<std::string> keys = amount_keys;
  keys.insert(keys.end(), {"at_most", "cost"});
  budget.allow(keys);
  const double at_most = amount_at(budget, "at_most");
  StatedBudget stated{budget.where(), at_most};
  if (std::ranges::any_of(amount_keys, [&](const std::string& key) { return budget.has(key); })) {
    stated.costs.push_back(read_amount(budget, 1));
  }
  for (const Section& cost : budget.sections("cost")) {
    cost.allow(amount_keys);
    stated.costs.push_back(read_amount(cost, 1));
  }
  budget.require(!stated.costs.empty(), "at_most",
                 "given with what it limits: an 'input', an 'output' or a 'column'");
  return stated;
}

void read_rules(const Section& top, Spec& spec) {
  for (const Section& rule : top.sections("reward")) {
    rule.allow(
        {"input", "output", "previous_input", "previous_output", "value", "column", "scale"});
    spec.rewards.push_back(read_amount(rule, std::nullopt));
  }
  for (const Section& budget : top.sections("budget")) spec.budgets.push_back(read_budget(budget));
  spec.log.measured = spec.measured_columns();
  for (const Section& rule : top.sections("forbid")) {
    rule.allow({"input", "previous_input", "previous_output"});
    rule.require(rule.has("input"), "input", "given, to say what is forbidden");
    spec.prohibitions.push_back(read_patterns(rule));
  }
  for (const Section& rule : top.sections("end")) {
    rule.allow({"input", "output", "previous_input", "previous_output"});
    const StatedRule& end = spec.ends.emplace_back(read_patterns(rule));
    rule.require(end.step.is_given() || end.previous.is_given(), "output",
                 "given, or an 'input', to say which steps end an episode");
  }
  for (const Section& rule : top.sections("hold")) {
    rule.allow({"input", "steps"});
    spec.prohibitions.emplace_back(read_patterns(rule)).hold = rule.whole("steps", 1, max_hold);
  }
}

/// toml++ recurses once for each part of a dotted key, and sets no limit on those.
void check_dots(std::string_view line, const TextFile& file) {
  std::size_t dots = 0;
  for (const char c : line) {
    dots = c == ',' ? 0 : dots + (c == '.' ? 1 : 0);
    if (dots < max_nesting) continue;
    throw BadInput("{}:{}: a key is nested over {} deep; is this a spec?", file.name(),
                   file.line_number(), max_nesting);
  }
}

toml::table parse(TextFile& file) {
  std::string text;
  while (const std::optional<std::string_view> line = file.next_line()) {
    check_dots(*line, file);
    (text += *line) += '\n';
    if (text.size() <= max_spec_bytes) continue;
    throw BadInput("{}: over {} bytes are too many for a spec; a log goes after --trace",
                   file.name(), max_spec_bytes);
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw BadInput("{}:{}: this is not TOML: {}", file.name(), error.source().begin.line,
                   shown(error.description(), 200));
  }
}

}  // namespace

std::vector<std::string> Spec::measured_columns() const {
  std::vector<std::string> columns;
  const auto add = [&](const std::vector<StatedRule>& rules) {
    for (const StatedRule& rule : rules) {
      if (!rule.column.empty() && std::ranges::count(columns, rule.column) == 0) {
        columns.push_back(rule.column);
      }
    }
  };
  if (log.duration) columns.push_back(*log.duration);
  add(rewards);
  for (const StatedBudget& budget : budgets) add(budget.costs);
  return columns;
}

Spec read_spec(const std::string& path, const std::vector<OptionKey>& options) {
  TextFile file(path);
  const toml::table document = parse(file);
  const Section top(document, file.name());
  std::vector<std::string> keys{"log", "columns", "reward", "forbid", "hold", "budget", "end"};
  std::ranges::transform(options, std::back_inserter(keys), key_of);
  top.allow(keys);

  Spec spec;
  for (const OptionKey& option : options) {
    read_setting(top, option, fs::path(path).parent_path(), spec);
  }
  if (top.has("log")) {
    const Section log = top.section("log");
    spec.log = read_log_format(log);
    spec.vouches_for_inputs = log.has("chosen_by");
    log.require(!spec.vouches_for_inputs || log.text("chosen_by") == "chance" ||
                    log.text("chosen_by") == "history",
                "chosen_by", R"("chance" or "history")");
  }
  if (top.has("columns")) describe_fields(top.section("columns"), spec.log);
  read_rules(top, spec);
  return spec;
}

}  // namespace xieta
