#include "markov/replay.hpp"

namespace xieta {

Filter::Filter(const Model& model) : model_(model), update_(model) {
  if (!model.fallback.empty()) successors_.emplace(model);
}

/// Where states have fallbacks, the first is the one that knows nothing.
Belief Filter::ignorance() const {
  const std::size_t states = successors_ ? 1 : model_.size();
  Belief belief;
  for (State state : ids<State>(states)) belief.push_back({state, 1.0 / states});
  return belief;
}

void Filter::begin_run(bool from_reset) {
  from_reset ? belief_ = model_.start : belief_ = ignorance();
}

double Filter::observe(Step step) {
  std::swap(prior_, belief_);
  const double chance = update_(prior_, step, belief_);
  double total = chance;
  if (belief_.empty() && successors_) {
    belief_ = {{(*successors_)(prior_.front().state, step), total = 1}};
  } else if (belief_.empty()) {
    total = update_(ignorance(), step, belief_);
    if (belief_.empty()) std::tie(belief_, total) = std::pair(ignorance(), 1);
  }
  for (StateWeight& entry : belief_) entry.probability /= total;
  return chance;
}

}  // namespace xieta
