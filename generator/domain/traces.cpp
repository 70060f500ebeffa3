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

void TracesBuilder::reserve(std::size_t capacity) {
  Event* const old = events_.release();
  auto* const grown = static_cast<Event*>(std::realloc(old, capacity * sizeof(Event)));
  events_.reset(grown ? grown : old);
  if (!grown) throw std::bad_alloc();
  capacity_ = capacity;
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
  if (length_ == capacity_) reserve(2 * capacity_);
  events_.get()[length_++] = event;
}

Traces TracesBuilder::finish(Symbols symbols) && {
  Traces traces{std::move(symbols), std::move(steps_), {}, std::move(events_)};
  const std::span<const Event> all(traces.storage.get(), length_);
  traces.runs.reserve(starts_.size());
  for (std::size_t i = 0; i < starts_.size(); ++i) {
    const std::size_t begin = starts_[i].offset;
    const std::size_t end = i + 1 < starts_.size() ? starts_[i + 1].offset : all.size();
    if (end > begin) {
      traces.runs.push_back({all.subspan(begin, end - begin), starts_[i].from_reset});
    }
  }
  return traces;
}

}  // namespace xieta
