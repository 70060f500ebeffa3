#include "read/tables.hpp"

#include <cmath>
#include <set>
#include <utility>

#include "read/spelling.hpp"
#include "read/symbol_reader.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_banners_told = 10;

/// Finds where one file's runs begin.
class Boundaries {
 public:
  enum Kind { none, jump, reset };

  Boundaries(const Table& table, const LogFormat& format)
      : table_(table),
        episode_(table.find(format.episode.value_or("episode"))),
        sequence_(format.sequence ? table.find(*format.sequence) : std::nullopt),
        max_step_(format.max_step) {}

  Kind before_row() {
    const bool jumped = sequence_ && moves_too_far(table_.number(*sequence_));
    if ((episode_ && enters_episode(*episode_)) || table_.restarted() || episodes_ == 0) {
      ++episodes_;
      return reset;
    }
    if (jumped && jumps_++ == 0) first_jump_ = table_.line();
    return jumped ? jump : none;
  }

  std::size_t episodes() const { return episodes_; }
  std::size_t jumps() const { return jumps_; }
  std::size_t first_jump() const { return first_jump_; }

 private:
  bool enters_episode(Column column) {
    const std::string_view name = table_.symbol(column);
    if (name == current_) return false;
    std::string meaning = gist(name);
    if (meaning == current_gist_) {
      table_.fail("episode '{}' follows '{}'; spell them alike, or further apart", shown(name),
                  shown(current_));
    }
    current_ = name;
    current_gist_ = std::move(meaning);
    return true;
  }

  bool moves_too_far(double position) {
    const double step = position - std::exchange(position_, position);
    const double rounding = 1e-15 * (std::abs(position) + max_step_);
    return step < 0 || step > max_step_ + rounding;
  }

  const Table& table_;
  std::optional<Column> episode_, sequence_;
  double max_step_;
  std::string current_, current_gist_;
  double position_ = 0;
  std::size_t episodes_ = 0, jumps_ = 0, first_jump_ = 0;
};

std::vector<std::string_view> required_columns(const LogFormat& format) {
  std::vector<std::string_view> columns;
  for (const FieldFormat& field : format.input) columns.emplace_back(field.column);
  for (const FieldFormat& field : format.output) columns.emplace_back(field.column);
  if (format.episode) columns.emplace_back(*format.episode);
  if (format.sequence) columns.emplace_back(*format.sequence);
  for (const std::string& column : format.measured) {
    if (std::ranges::count(columns, column) == 0) columns.emplace_back(column);
  }
  return columns;
}

class LogReader {
 public:
  explicit LogReader(const LogFormat& format)
      : format_(format), inputs_(format.input, "inputs"), outputs_(format.output, "outputs") {
    for (const std::string& column : format.measured) log_.measurements.try_emplace(column);
  }

  void read(const std::string& path) {
    Table table(TextFile(path), required_columns(format_), Table::Origin::capture);
    inputs_.open(table);
    outputs_.open(table);
    std::vector<std::pair<Column, std::vector<double>*>> measured;
    for (auto& [name, values] : log_.measurements) {
      measured.emplace_back(table.column(name), &values);
    }

    Boundaries boundaries(table, format_);
    const std::size_t first_run = runs_;
    while (table.next()) {
      if (const Boundaries::Kind kind = boundaries.before_row(); kind != Boundaries::none) {
        steps_.begin_run(kind == Boundaries::reset);
        ++runs_;
      }
      steps_.append({Input(inputs_.read(table)), Output(outputs_.read(table))});
      for (const auto& [column, values] : measured) {
        values->push_back(table.text(column).empty() ? NAN : table.number(column));
      }
      if (table.may_be_cut()) note_open_end(table);
    }
    if (boundaries.episodes() == 1) begun_earlier_.push_back(first_run);
    take_notes(table, boundaries);
    file_ = table.name();
    rows_ += table.rows();
  }

  Log finish() && {
    const Alphabet<Input> inputs(inputs_.finish(file_, rows_, log_.coding.input));
    const Alphabet<Output> outputs(outputs_.finish(file_, rows_, log_.coding.output));
    log_.traces = settled(std::move(steps_).finish({inputs, outputs}));
    for (const std::size_t run : begun_earlier_) log_.traces.runs[run].from_reset = false;
    return std::move(log_);
  }

 private:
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

  void take_notes(const Table& table, const Boundaries& boundaries) {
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
    if (boundaries.jumps() > 0) {
      log_.notes.push_back(fmt::format("{}:{}: '{}' jumps, which breaks the history; breaks: {}",
                                       table.name(), boundaries.first_jump(), *format_.sequence,
                                       boundaries.jumps()));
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
  std::string file_;
  Log log_;
};

}  // namespace

Log read_log(const std::vector<std::string>& paths, const LogFormat& format) {
  LogReader reader(format);
  for (const std::string& path : paths) reader.read(path);
  return std::move(reader).finish();
}

}  // namespace xieta
