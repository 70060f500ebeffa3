#include "emit/drift_text.hpp"

#include <fmt/core.h>

#include <ostream>

#include "emit/labels.hpp"
#include "support/plural.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_lines = 4;

std::size_t episode_at(std::size_t time, const Traces& log) {
  std::size_t episode = 0, begin = 0;
  for (auto run = log.runs.begin(); begin <= time; begin += run++->events.size()) {
    episode += run->from_reset || episode == 0;
  }
  return episode;
}

std::string range(std::string_view noun, std::size_t first, std::size_t last) {
  return first == last ? fmt::format("{} {}", noun, first)
                       : fmt::format("{}s {} to {}", noun, first, last);
}

template <class Item, class Describe>
void print_some(std::ostream& out, std::string_view label, const std::vector<Item>& items,
                Describe describe) {
  for (std::size_t i = 0; i < items.size() && i <= most_lines; ++i) {
    out << labelled(i == 0 ? label : "",
                    i < most_lines ? describe(items[i]) : "and more; --report lists them");
  }
}

}  // namespace

std::string sentence(const Checkup& checkup) {
  if (checkup.fits()) return "The log fits the model.";
  if (checkup.drift.stretches.empty() && checkup.shifts.empty()) {
    return "The log has symbols that the model does not know.";
  }
  return "The log does not fit: the plant has changed, or the model was wrong about it.";
}

std::string described(Stretch stretch, const Traces& log) {
  std::string steps = range("step", stretch.first + 1, stretch.last + 1);
  if (!log.has_resets()) return steps;
  return fmt::format(
      "{} ({})", steps,
      range("episode", episode_at(stretch.first, log), episode_at(stretch.last, log)));
}

std::string situation(const Excess& excess, const Model& model) {
  const std::string unlikely =
      excess.ceiling < 1
          ? fmt::format(", counting only steps that gave it at most {:g}%", 100 * excess.ceiling)
          : "";
  if (!excess.state) return "in any state" + unlikely;
  return fmt::format(
      "in state {}, as {}{}", legible(model.name(*excess.state)),
      excess.history.empty() ? "at the start" : "after " + listed(excess.history, model.symbols),
      unlikely);
}

std::string described(const Novelty& novelty, const Traces& log) {
  return fmt::format("{} '{}', {} in {}", novelty.is_input ? "input" : "output",
                     legible(novelty.name), counted(novelty.count, "time"),
                     described(novelty.stretch, log));
}

std::string described(const ShiftedMean& shift, const Traces& /*log*/) {
  return fmt::format("{} after {} averages {:.4g}, where the model expects {:.4g}",
                     legible(shift.column), legible(shift.input), shift.seen, shift.expected);
}

void print_checkup(std::ostream& out, const Checkup& checkup) {
  const Model& model = checkup.model;
  const Traces& log = checkup.log;
  out << labelled("Verdict", sentence(checkup))
      << labelled(
             "Checked",
             fmt::format("{}, at {:g}% false alarms; the evidence of a change in its answers {}",
                         counted(log.length(), "step"), 100 * checkup.false_alarms,
                         checkup.drift.stretches.empty()
                             ? fmt::format("stays within {:.0f}% of the limit",
                                           100 * std::ranges::max(checkup.drift.chart))
                             : "passes the limit"));
  print_some(out, "New", checkup.novelties,
             [&](const Novelty& novelty) { return described(novelty, log); });
  print_some(out, "Measured", checkup.shifts,
             [&](const ShiftedMean& shift) { return described(shift, log); });
  print_some(out, "Where", checkup.drift.stretches,
             [&](Stretch stretch) { return described(stretch, log); });
  print_some(out, "What", checkup.drift.excesses, [&](const Excess& excess) {
    return fmt::format("{} got {} {} of {} times ({:.0f} predicted) {}",
                       legible(model.symbols.inputs[excess.step.input]),
                       legible(model.symbols.outputs[excess.step.output]), excess.seen,
                       excess.tries, excess.expected, situation(excess, model));
  });
}

}  // namespace xieta
