#include "read/arrange.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace xieta {
namespace {

/// A second copy of a row is looked for this many rows after the first.
constexpr std::size_t latest_copy = 16;
/// The same for a whole stretch of rows, which chance must repeat less often than this.
constexpr std::size_t latest_stretch = 1'024;
constexpr double chance_repeat = 1e-6;
/// A sequence is a counter if rows that share a value differ at most this share as often as others.
constexpr double counter_mismatch = 0.1;

enum class Start : std::uint8_t { none, gap, reset };

struct LogRow {
  std::size_t number;
  Event event;
  Start start;
};

/// Each device's together, in the order of the file.
std::vector<LogRow> rows_by_device(const Traces& traces, const RowOrder& order) {
  std::vector<LogRow> rows;
  rows.reserve(traces.length());
  for (const auto& [events, from_reset] : traces.runs) {
    for (const Event event : events) rows.push_back({rows.size(), event, Start::none});
    rows[rows.size() - events.size()].start = from_reset ? Start::reset : Start::gap;
  }
  if (!order.devices.empty()) {
    std::ranges::stable_sort(rows, {},
                             [&](const LogRow& row) { return order.devices[row.number]; });
  }
  return rows;
}

/// How many rows earlier in its run the same position stood, or 0.
std::size_t distance_to_same(const std::vector<LogRow>& rows, std::size_t i,
                             const RowOrder& order) {
  for (std::size_t back = 1; back <= latest_copy && rows[i + 1 - back].start == Start::none;
       ++back) {
    if (order.positions[rows[i - back].number] == order.positions[rows[i].number]) return back;
  }
  return 0;
}

/// Marks each stretch where the sequence goes back, and all rows are as they were the first time.
/// `agreement` is how often any two rows are alike.
void mark_resent(const std::vector<LogRow>& rows, const RowOrder& order, double agreement,
                 std::vector<bool>& copies) {
  const auto position = [&](std::size_t i) { return order.positions[rows[i].number]; };
  const auto goes_on = [&](std::size_t i) {
    return i < rows.size() && rows[i].start == Start::none;
  };
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (!goes_on(i) || position(i) >= position(i - 1)) continue;
    std::size_t first = i - 1;
    while (position(first) > position(i) && goes_on(first) && i - first < latest_stretch) --first;
    std::size_t length = 0;
    while (first + length < i && goes_on(i + length) &&
           position(first + length) == position(i + length) &&
           rows[first + length].event == rows[i + length].event) {
      ++length;
    }
    if (first + length == i && std::pow(agreement, length) < chance_repeat) {
      std::fill_n(copies.begin() + i, length, true);
    }
  }
}

/// Rows that share a counter's value are one step, so they agree. Those that share a coarse
/// clock's, or that of a counter which has wrapped, differ about as often as any. Neighbours and
/// rows further apart are judged separately.
std::vector<bool> find_copies(const std::vector<LogRow>& rows, const RowOrder& order) {
  struct Tally {
    double pairs = 0, differing = 0;
    double share() const { return differing / pairs; }
  };
  std::array<Tally, 3> tallies;  // by distance: none, 1, more
  std::vector<std::uint8_t> kinds(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].start != Start::none) continue;
    const std::size_t back = distance_to_same(rows, i, order),
                      kind = std::min<std::size_t>(back, 2);
    const bool differs = rows[i].event != rows[i - std::max<std::size_t>(back, 1)].event;
    ++tallies[kind].pairs;
    tallies[kind].differing += differs ? 1 : 0;
    kinds[i] = differs ? 0 : kind;
  }
  std::vector<bool> copies(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    copies[i] = kinds[i] > 0 && tallies[kinds[i]].share() < counter_mismatch * tallies[0].share();
  }
  mark_resent(rows, order, 1 - tallies[0].share(), copies);
  return copies;
}

/// For each file, a note with the first of some rows and their number.
void note_rows(const std::vector<std::size_t>& numbers, const RowOrder& order,
               std::string_view text, std::vector<std::string>& notes) {
  std::map<const RowOrder::File*, std::vector<std::size_t>> by_file;
  for (const std::size_t number : numbers) {
    by_file[&*std::prev(
                std::ranges::upper_bound(order.files, number, {}, &RowOrder::File::first_row))]
        .push_back(number);
  }
  for (const auto& [file, own] : by_file) {
    notes.push_back(fmt::format("{}:{}: {}: {}", file->name, order.lines[std::ranges::min(own)],
                                text, own.size()));
  }
}

void follow_sequence(std::vector<LogRow>& rows, const RowOrder& order, const LogFormat& format,
                     std::vector<std::string>& notes) {
  const std::vector<bool> is_copy = find_copies(rows, order);
  std::vector<std::size_t> copies, jumps;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (is_copy[i]) {
      copies.push_back(rows[i].number);
      continue;
    }
    LogRow& row = rows[kept++] = rows[i];
    if (row.start != Start::none) continue;
    const double position = order.positions[row.number];
    const double step = position - order.positions[rows[kept - 2].number];
    const double rounding = 1e-15 * (std::abs(position) + format.max_step);
    if (step >= 0 && step <= format.max_step + rounding) continue;
    row.start = Start::gap;
    jumps.push_back(row.number);
  }
  rows.resize(kept);
  const std::string& column = format.sequence.value();
  note_rows(
      copies, order,
      fmt::format("a row with the same '{}' was logged again, and counts once; copies", column),
      notes);
  note_rows(jumps, order, fmt::format("'{}' jumps, which breaks the history; breaks", column),
            notes);
}

template <class Value>
void rearrange(std::vector<Value>& by_row, const std::vector<LogRow>& rows) {
  std::vector<Value> values(by_row.empty() ? 0 : rows.size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = by_row[rows[i].number];
  by_row = std::move(values);
}

}  // namespace

Log arranged(Log log, const RowOrder& order, const LogFormat& format) {
  if (order.devices.empty() && !format.sequence) return log;
  std::vector<LogRow> rows = rows_by_device(log.traces, order);
  if (format.sequence) follow_sequence(rows, order, format, log.notes);

  TracesBuilder builder(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [number, event, start] = rows[i];
    if (start != Start::none) builder.begin_run(start == Start::reset);
    builder.append(log.traces.steps[event]);
    if (order.device_names.size() > 1 && order.devices[number] == log.devices.size()) {
      log.devices.push_back({order.device_names[log.devices.size()], i});
    }
  }
  log.traces = std::move(builder).finish(log.traces.symbols);
  for (auto& [column, values] : log.measurements) rearrange(values, rows);
  rearrange(log.drawn, rows);
  return log;
}

}  // namespace xieta
