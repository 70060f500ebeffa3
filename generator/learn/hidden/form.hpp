#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "domain/traces.hpp"

namespace xieta {

/// What a hidden machine may depend on. The fewer things, the less evidence it needs.
struct Form {
  enum Drive {
    itself,  ///< The hidden state moves on its own, like a fading channel.
    input,   ///< It moves with the input, like a counter.
    step,    ///< It moves with the input and the output, like a protocol.
  };

  Drive drive = step;
  /// The last output is part of the state, so the hidden part need not remember it.
  bool remembers_output = false;
  /// With `itself`: the output also depends on the state that the step ends in, as when a channel
  /// changes during a frame.
  bool shows_move = false;

  std::string description() const;
};

/// A log as Baum-Welch reads it. An *edge* is an event in a *context*: 0, or one more than the last
/// output if that is remembered. Each edge has a matrix over the hidden states.
struct EdgeLog {
  struct Edge {
    std::uint32_t context;
    Event event;
  };
  struct Piece {
    std::size_t begin, length;
    bool from_reset;
  };

  /// Only the edges that occur are numbered.
  EdgeLog(const Traces& log, Form shape);

  std::size_t contexts() const {
    return form.remembers_output ? traces.symbols.outputs.size() + 1 : 1;
  }
  std::uint32_t context_after(Event event) const {
    return form.remembers_output ? traces.steps[event].output + 1 : 0;
  }

  Traces traces;
  Form form;
  std::vector<double> base_rates;  ///< By event.
  std::vector<Edge> edges;
  std::vector<std::uint32_t> sequence;
  std::vector<Piece> pieces;  ///< Runs, cut short enough for the cache.
};

}  // namespace xieta
