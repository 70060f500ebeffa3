#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "domain/alphabet.hpp"
#include "domain/ids.hpp"

namespace xieta {

/// An input and the output that answered it.
struct Step {
  Input input;
  Output output;
};

/// One of the distinct steps that a log shows. Logs are stored as these, two bytes a row.
using Event = Id<struct EventKind, std::uint16_t>;
inline constexpr std::size_t max_events = 65'535;

/// Consecutive steps with nothing missing between them.
struct Run {
  std::span<const Event> events;
  bool from_reset = false;  ///< If not, the plant had been running for an unknown time.
};

/// A log. Copies and slices share its storage.
struct Traces {
  Symbols symbols;
  std::vector<Step> steps;  ///< What each Event stands for.
  std::vector<Run> runs;
  std::shared_ptr<const Event> storage;

  std::size_t length() const;
  bool has_resets() const;
  /// Where one of its events stands in the whole log, of which this may be a slice.
  std::size_t place(const Event& event) const { return &event - storage.get(); }
  /// The same symbols and storage, as yet without runs.
  Traces empty_slice() const { return {symbols, steps, {}, storage}; }
};

/// The same log, numbered by `symbols`, which must hold all of its own.
Traces with_symbols(Traces traces, const Symbols& symbols);

/// Collects a log step by step.
class TracesBuilder {
 public:
  explicit TracesBuilder(std::size_t expected_length = 0) { reserve(expected_length + 1); }

  void begin_run(bool from_reset) { starts_.push_back({length_, from_reset}); }
  /// Throws BadInput past max_events distinct steps.
  void append(Step step);
  Traces finish(Symbols symbols) &&;

 private:
  struct Start {
    std::size_t offset : 63;
    bool from_reset : 1;
  };
  struct Free {
    void operator()(Event* events) const { std::free(events); }
  };

  void reserve(std::size_t capacity);

  std::vector<Start> starts_;
  /// Not a vector, which holds a log twice while it grows: realloc moves pages instead.
  std::unique_ptr<Event, Free> events_;
  std::size_t length_ = 0;
  std::size_t capacity_ = 0;
  std::vector<Step> steps_;
  std::vector<std::vector<Event>> event_of_;  ///< By input, then output; max_events where new.
};

}  // namespace xieta
