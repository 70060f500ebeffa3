#include "emit/starting_spec.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "domain/coding.hpp"
#include "read/spelling.hpp"

namespace xieta {
namespace {

constexpr std::size_t suggested_bins = 4;

std::string quote(const std::string& text) {
  std::ostringstream quoted;
  quoted << toml::toml_formatter(toml::value(text), toml::format_flags::allow_unicode_strings);
  return quoted.str();
}

/// The steps of a column that nearly always rises, as a counter or a time does. Otherwise none.
std::vector<double> rises(const ColumnSurvey& column) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < column.numbers.size(); ++i) {
    const double step = column.numbers[i] - column.numbers[i - 1];
    if (step > 0) steps.push_back(step);
  }
  if (column.empty > 0 || steps.size() < 0.9 * column.numbers.size()) steps.clear();
  std::ranges::sort(steps);
  return steps;
}

struct Roles {
  const ColumnSurvey *input, *output, *episode, *sequence, *device;
};

Roles guess_roles(const Survey& survey) {
  std::vector<const ColumnSurvey*> free;
  for (const ColumnSurvey& column : survey.columns) free.push_back(&column);
  const auto take = [&](const auto& suits) -> const ColumnSurvey* {
    const auto found = std::ranges::find_if(free, [&](const auto* c) { return suits(*c); });
    if (found == free.end()) return nullptr;
    const ColumnSurvey* column = *found;
    free.erase(found);
    return column;
  };
  const auto take_named = [&](std::string_view name) {
    return take([&](const ColumnSurvey& c) { return c.name == name; });
  };
  Roles roles{take_named("input"), take_named("output")};
  const auto to_spare = [&] {
    return free.size() > (roles.input ? 0U : 1U) + (roles.output ? 0U : 1U);
  };
  if (to_spare()) take_named("drawn");
  if (to_spare()) roles.device = take_named("device");
  if (to_spare()) roles.episode = take_named("episode");
  if (to_spare()) roles.sequence = take([](const ColumnSurvey& c) { return !rises(c).empty(); });
  if (!roles.episode && to_spare()) {
    roles.episode = take([&](const ColumnSurvey& c) {
      const bool returns = c.has_few_values() && c.changes >= c.values.size();
      return c.empty == 0 && c.changes > 0 && c.changes * 20 < survey.rows && !returns;
    });
  }
  const auto makes_symbols = [](const ColumnSurvey& c) {
    return c.values.size() > 1 && (c.has_few_values() || !c.numbers.empty());
  };
  if (!roles.input) roles.input = take(makes_symbols);
  if (!roles.output) {
    roles.output =
        take([&](const ColumnSurvey& c) { return makes_symbols(c) && c.has_few_values(); });
  }
  for (const ColumnSurvey** role : {&roles.input, &roles.output}) {
    if (!*role) *role = take(makes_symbols);
    if (!*role) *role = take([](const ColumnSurvey&) { return true; });
  }
  return roles;
}

std::string overview(const ColumnSurvey& column) {
  std::string text = column.has_few_values() ? fmt::format("{} values", column.values.size())
                                             : std::string("many values");
  if (!column.numbers.empty()) {
    const auto [least, most] = std::ranges::minmax(column.numbers);
    text += fmt::format(", from {} to {}", least, most);
  }
  if (column.empty > 0) text += fmt::format("; {} cells are empty", column.empty);
  return fmt::format("#   {}: {}\n", quote(column.name), text);
}

/// Whether the reader would refuse these values, unless a spec declared them.
bool look_mistaken(const std::set<std::string>& values) {
  return has_lookalikes(values) || std::ranges::any_of(values, has_colour_code);
}

std::string column_section(const ColumnSurvey& column) {
  std::string text = fmt::format("\n[columns.{}]\n", quote(column.name));
  if (column.has_few_values() && !column.values.empty()) {
    std::vector<std::string> values(column.values.begin(), column.values.end());
    if (!column.numbers.empty()) std::ranges::stable_sort(values, {}, parse_number);
    std::ranges::transform(values, values.begin(), quote);
    const bool doubtful = look_mistaken(column.values);
    text += fmt::format("{}symbols = [{}]  # {}\n", doubtful ? "# " : "", fmt::join(values, ", "),
                        doubtful ? "only if none is a misspelling" : "fixes the enumerators");
  } else if (const auto bins =
                 quantile_bins(column.numbers, suggested_bins, decimals_for(column.numbers))) {
    text += fmt::format("edges = [{}]  # the log's quartiles; or quantiles = {}\n",
                        fmt::join(edge_values(*bins), ", "), suggested_bins);
  }
  std::string nothing = "none";
  while (column.values.contains(nothing)) nothing += '_';
  if (column.empty > 0)
    text += fmt::format("empty = {}  # the symbol of an empty cell\n", quote(nothing));
  return text;
}

}  // namespace

std::string starting_spec(const std::string& path, const Survey& survey) {
  const Roles roles = guess_roles(survey);
  std::string text = fmt::format(
      "# Check the guesses, say what you want under [[reward]], and run 'xieta generate' on this.\n"
      "trace = {}  # paths start from this file's folder\n"
      "output = \"policy.hpp\"\n"
      "horizon = 20  # how many steps ahead rewards matter\n\n"
      "# The columns, over {} rows:\n",
      quote(path), survey.rows);
  for (const ColumnSurvey& column : survey.columns) text += overview(column);
  text += fmt::format(
      "[log]\ninput = {}  # what the controller chooses\n"
      "output = {}  # what the plant answers; a list joins columns\n",
      quote(roles.input->name), quote(roles.output->name));
  if (roles.device) text += "device = \"device\"  # rows of different devices may be interleaved\n";
  if (roles.episode) {
    text += fmt::format("episode = {}  # a new value is a reset\n", quote(roles.episode->name));
  }
  if (roles.sequence) {
    const std::vector<double> steps = rises(*roles.sequence);
    const bool counts = steps.front() == 1 && steps[steps.size() * 3 / 4] == 1;
    text += fmt::format("sequence = {}\nmax_step = {:.3g}  # a longer step breaks the history\n",
                        quote(roles.sequence->name), counts ? 1 : 10 * steps[steps.size() / 2]);
  }
  return text + column_section(*roles.input) + column_section(*roles.output) +
         "\n# Every rule that matches a step pays. As it stands, this one prefers nothing.\n"
         "[[reward]]\ninput = \"*\"\noutput = \"*\"\n"
         "value = 1  # or: column = \"name\" and scale = -1\n\n"
         "# [[forbid]]\n# input = \"name\"\n# previous_output = \"name\"\n\n"
         "# [[hold]]\n# input = \"*\"\n# steps = 3\n\n"
         "# [[budget]]\n# input = \"name\"\n# at_most = 0.1\n";
}

}  // namespace xieta
