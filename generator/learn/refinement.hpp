#pragma once

#include <vector>

#include "domain/ensemble.hpp"

namespace xieta {

/// A log in finer symbols than the plant's, for the learners to see more than a controller will.
/// It has the same runs, so each step keeps its place.
struct Refinement {
  /// As yet no finer than the log, which must outlive this.
  explicit Refinement(const Log& plain);

  const Log& log;
  Traces traces;
  std::vector<Output> plain_outputs;  ///< By output of `traces`.

  /// An input past the plant's own is a copy that stands for "chosen, not drawn".
  Step plain(Step step) const {
    return {Input(step.input % log.traces.symbols.inputs.size()), plain_outputs[step.output]};
  }
};

/// Splits outputs by the levels of the measured columns, wherever a level says something about the
/// steps around it. A radio's "ack" becomes a cheap one and a dear one, and a learner then finds
/// that the dear one follows "sleep".
void split_by_levels(Refinement& fine);

/// Makes each input that was chosen, and not drawn, another input than the drawn one. It still
/// moves the state, but what it earned is not credited to the drawn one.
void set_chosen_apart(Refinement& fine);

/// A model of the finer log, with its means, in the plant's own symbols. Rows of chosen inputs are
/// dropped. Where a level named the next state, the state is now hidden.
Fitted coarsened(Fitted fitted, const Refinement& fine);

/// The same runs, with step_at(place, old step) in place of each step.
Traces relabelled(const Traces& traces, const Symbols& symbols,
                  const std::function<Step(std::size_t, Step)>& step_at);

}  // namespace xieta
