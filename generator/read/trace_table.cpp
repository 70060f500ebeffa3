#include "read/tables.hpp"

#include <absl/strings/ascii.h>
#include <cmath>
#include <set>
#include <utility>

#include "read/arrange.hpp"
#include "read/boundaries.hpp"
#include "read/spelling.hpp"
#include "read/symbol_reader.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_banners_told = 10;

std::vector<std::string_view> required_columns(const LogFormat& format) {
  std::vector<std::string_view> columns;
  for (const FieldFormat& field : format.input) columns.emplace_back(field.column);
  for (const FieldFormat& field : format.output) columns.emplace_back(field.column);
  const auto add = [&](const std::string& column) {
    if (std::ranges::count(columns, column) == 0) columns.emplace_back(column);
  };
  for (const auto* column : {&format.episode, &format.sequence, &format.device, &format.drawn}) {
    if (*column) add(**column);
  }
  std::ranges::for_each(format.measured, add);
  return columns;
}

/// Unless the format names one, it is a column called `device` that has no other role.
std::optional<Column> device_column(const Table& table, const LogFormat& format) {
  const std::optional<Column> column = table.find(format.device.value_or("device"));
  const auto is_it = [&](std::string_view name) { return table.find(name) == column; };
  return format.device || std::ranges::none_of(required_columns(format), is_it) ? column
                                                                                : std::nullopt;
}

bool read_drawn(const Table& table, Column column) {
  const std::string cell = absl::AsciiStrToLower(std::string(table.text(column)));
  const std::optional<double> number = parse_number(cell);
  if (number == 1 || cell == "true") return true;
  if (number == 0 || cell == "false" || cell.empty()) return false;
  table.fail("'{}' is '{}'; write 1 for a random draw and 0 otherwise, or rename the column",
             shown(table.header()[column]), shown(table.text(column)));
}

/// NaN for an empty cell, which a duration may not be.
double read_measured(const Table& table, Column column, bool is_duration) {
  const double value = table.text(column).empty() ? NAN : table.amount(column);
  if (is_duration && !(value >= 0)) {
    table.fail("'{}' is '{}'; every step needs a duration of 0 or more",
               shown(table.header()[column]), shown(table.text(column)));
  }
  return value;
}

class LogReader {
 public:
  explicit LogReader(const LogFormat& format)
      : format_(format), inputs_(format.input, "inputs"), outputs_(format.output, "outputs") {}

  void read(const std::string& path) {
    Table table(TextFile(path), required_columns(format_), Table::Origin::capture);
    inputs_.open(table);
    outputs_.open(table);
    const auto find = [&](const std::optional<std::string>& name) {
      return name ? table.find(*name) : std::nullopt;
    };
    const auto device = device_column(table, format_), sequence = find(format_.sequence),
               duration = find(format_.duration), drawn = find(format_.drawn.value_or("drawn"));
    if (rows_ > 0 && device.has_value() == order_.devices.empty()) {
      throw BadInput("{}: only some of the logs have a 'device' column; give it to all",
                     table.name());
    }
    const auto measured = measured_columns(table);
    order_.files.push_back({table.name(), rows_});

    Boundaries boundaries(table, format_, device);
    const std::size_t first_run = runs_;
    while (table.next()) {
      const std::size_t known = devices_.all().size();
      const std::size_t own = device ? devices_.add<std::size_t>(table, *device) : 0;
      // A device that an earlier file had goes on after a gap.
      const bool resumes = device && own < known && boundaries.is_first(own);
      if (boundaries.begins_episode(own)) {
        steps_.begin_run(!resumes);
        ++runs_;
      }
      steps_.append({Input(inputs_.read(table)), Output(outputs_.read(table))});
      if (device) order_.devices.push_back(own);
      if (sequence) {
        order_.positions.push_back(table.number(*sequence));
        order_.lines.push_back(table.line());
      }
      if (drawn) {
        log_.drawn.resize(rows_);
        log_.drawn.push_back(read_drawn(table, *drawn));
      }
      for (const auto& [column, values] : measured) {
        values->resize(rows_, NAN);
        values->push_back(read_measured(table, column, column == duration));
      }
      ++rows_;
      if (table.may_be_cut()) note_open_end(table);
    }
    boundaries.refuse_interleaving();
    if (boundaries.episodes() == 1) begun_earlier_.push_back(first_run);
    note_banners(table);
  }

  Log finish() && {
    const std::string& file = order_.files.back().name;
    const Alphabet<Input> inputs(inputs_.finish(file, rows_, log_.coding.input));
    const Alphabet<Output> outputs(outputs_.finish(file, rows_, log_.coding.output));
    log_.traces = settled(std::move(steps_).finish({inputs, outputs}));
    order_.device_names = std::move(devices_).all();
    if (order_.device_names.size() < 2) {
      for (const std::size_t run : begun_earlier_) log_.traces.runs[run].from_reset = false;
    }
    if (!log_.drawn.empty()) log_.drawn.resize(rows_);
    for (auto& [column, values] : log_.measurements) values.resize(rows_, NAN);
    if (format_.duration && std::ranges::max(log_.measurements.at(*format_.duration)) == 0) {
      throw BadInput("{}: '{}' is 0 in every row; log it in a finer unit", file,
                     shown(*format_.duration));
    }
    return arranged(std::move(log_), order_, format_);
  }

 private:
  std::vector<std::pair<Column, std::vector<double>*>> measured_columns(const Table& table) {
    std::vector<std::pair<Column, std::vector<double>*>> columns;
    for (const auto* names : {&format_.measured, &format_.measured_if_present}) {
      for (const std::string& name : *names) {
        if (const auto column = table.find(name))
          columns.emplace_back(*column, &log_.measurements[name]);
      }
    }
    return columns;
  }

  /// Many a whole file lacks its last line end, so this is no reason to refuse one.
  void note_open_end(const Table& table) {
    for (const std::string_view name : required_columns(format_)) {
      const Column column = table.column(name);
      const std::string_view cell = table.text(column);
      const bool is_number = cell.find_first_not_of("0123456789+-.,eE") == std::string_view::npos;
      if (!table.may_be_cut(column) || !is_number) continue;
      log_.notes.push_back(
          fmt::format("{}:{}: the line has no end, so '{}' may be cut short at '{}'", table.name(),
                      table.line(), name, shown(cell)));
      return;
    }
  }

  void note_banners(const Table& table) {
    // Every boot prints the same banner, and one note is enough for that.
    std::set<std::string> told;
    for (const auto& [line, text, lines] : table.skipped()) {
      if (!told.insert(text).second) continue;
      const bool last = told.size() == most_banners_told;
      log_.notes.push_back(fmt::format("{}:{}: passed over '{}'{} above a header{}", table.name(),
                                       line, text,
                                       lines > 1 ? fmt::format(" and {} more", lines - 1) : "",
                                       last ? "; later ones are not listed" : ""));
      if (last) break;
    }
  }

  /// Replaces the provisional numbers.
  Traces settled(Traces traces) {
    const auto settle = [&](Step step) {
      return Step{Input(inputs_.symbol(step.input)), Output(outputs_.symbol(step.output))};
    };
    if (!inputs_.is_deferred() && !outputs_.is_deferred()) {
      for (Step& step : traces.steps) step = settle(step);
      return traces;
    }
    TracesBuilder binned(traces.length());
    for (const Run& run : traces.runs) {
      binned.begin_run(run.from_reset);
      for (const Event event : run.events) binned.append(settle(traces.steps[event]));
    }
    return std::move(binned).finish(traces.symbols);
  }

  const LogFormat& format_;
  SymbolReader inputs_, outputs_;
  TracesBuilder steps_;
  std::size_t rows_ = 0, runs_ = 0;
  std::vector<std::size_t> begun_earlier_;  ///< The first runs of files that have one episode.
  Names devices_{"devices", max_devices};
  RowOrder order_;
  Log log_;
};

}  // namespace

Log read_log(const std::vector<std::string>& paths, const LogFormat& format) {
  LogReader reader(format);
  for (const std::string& path : paths) reader.read(path);
  return std::move(reader).finish();
}

}  // namespace xieta
