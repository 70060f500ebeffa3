#pragma once

#include <optional>

#include "domain/successors.hpp"
#include "markov/belief.hpp"

namespace xieta {

/// Follows a model's state through a log: the forward algorithm. After a step that the model rules
/// out, it resumes as best it can.
class Filter {
 public:
  /// `model` must outlive this.
  explicit Filter(const Model& model);

  /// After a reset the plant is at the model's start. Otherwise nothing is known of its past.
  void begin_run(bool from_reset);
  /// Returns the chance that the step had.
  double observe(Step step);
  const Belief& belief() const { return belief_; }
  /// As it was before the last step.
  const Belief& prior() const { return prior_; }

 private:
  Belief ignorance() const;

  const Model& model_;
  BeliefUpdate update_;
  std::optional<Successors> successors_;
  Belief belief_, prior_;
};

/// Step t of a run, with the input that arrives then: one of delayed_symbols() if there is a delay.
inline Step arriving_step(const Traces& log, std::span<const Event> run, std::size_t t,
                          std::size_t delay) {
  return {t < delay ? Input(log.symbols.inputs.size()) : log.steps[run[t - delay]].input,
          log.steps[run[t]].output};
}

/// One step of a log, as a model saw it.
struct Replayed {
  std::size_t time;            ///< Counted over all runs.
  std::span<const Event> run;  ///< Up to and including this step.
  Step step;                   ///< With the input that arrived.
  bool is_guess;               ///< Whether that input was sent before the run began.
  bool follows_reset;
  const Belief& before;
  const Belief& after;
  double chance;
};

/// Calls visit(Replayed) for each step of a log. Under a delay the model has delayed_symbols().
void replay(const Model& model, std::size_t delay, const Traces& log, const auto& visit) {
  Filter filter(model);
  std::size_t time = 0;
  for (const auto& [events, from_reset] : log.runs) {
    filter.begin_run(from_reset);
    for (std::size_t t = 0; t < events.size(); ++t) {
      const Step step = arriving_step(log, events, t, delay);
      const double chance = filter.observe(step);
      visit(Replayed{time++, events.first(t + 1), step, t < delay && !from_reset,
                     t == 0 && from_reset, filter.prior(), filter.belief(), chance});
    }
  }
}

}  // namespace xieta
