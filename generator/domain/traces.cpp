#include "domain/traces.hpp"

#include <algorithm>

#include "domain/error.hpp"

namespace xieta {

std::size_t Traces::length() const {
  std::size_t total = 0;
  for (const Run& run : runs) total += run.events.size();
  return total;
}

bool Traces::has_resets() const { return std::ranges::any_of(runs, &Run::from_reset); }

Traces with_symbols(Traces traces, const Symbols& symbols) {
  for (auto& [input, output] : traces.steps) {
    input = symbols.inputs.find(traces.symbols.inputs[input]).value();
    output = symbols.outputs.find(traces.symbols.outputs[output]).value();
  }
  traces.symbols = symbols;
  return traces;
}

void TracesBuilder::append(Step step) {
  if (step.input >= event_of_.size()) event_of_.resize(step.input + 1);
  std::vector<Event>& row = event_of_[step.input];
  if (step.output >= row.size()) row.resize(step.output + 1, Event(max_events));
  Event& event = row[step.output];
  if (event == max_events) {
    if (steps_.size() == max_events) {
      throw BadInput("the log has over {} distinct (input, output) pairs; use coarser symbols",
                     max_events);
    }
    event = Event(steps_.size());
    steps_.push_back(step);
  }
  events_.push_back(event);
}

Traces TracesBuilder::finish(Symbols symbols) && {
  Traces traces{std::move(symbols),
                std::move(steps_),
                {},
                std::make_shared<const std::vector<Event>>(std::move(events_))};
  const std::span<const Event> all = *traces.storage;
  traces.runs.reserve(starts_.size());
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const std::size_t begin = starts_[i].offset;
    const std::size_t end = i + 1 < starts_.size() ? starts_[i + 1].offset : all.size();
    if (end > begin)
      traces.runs.push_back({all.subspan(begin, end - begin), starts_[i].from_reset});
  }
  return traces;
}

}  // namespace xieta
