#include "learn/held_out.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "domain/successors.hpp"

namespace xieta {
namespace {

constexpr double surprise = 1e-3;

/// Cuts runs into pieces of at most `length` steps, and keeps the pieces whose number passes
/// `keep`. Neighbours that both stay are one run again.
template <class Keep>
Traces select(const Traces& traces, std::size_t length, Keep keep) {
  Traces result{traces.symbols, traces.steps, {}, traces.storage};
  std::size_t piece = 0;
  for (const auto& [events, from_reset] : traces.runs) {
    bool joined = false;
    for (std::size_t begin = 0; begin < events.size(); begin += length) {
      const auto part = events.subspan(begin, std::min(length, events.size() - begin));
      const bool kept = keep(piece++);
      if (kept && joined) {
        auto& last = result.runs.back().events;
        last = {last.data(), last.size() + part.size()};
      } else if (kept) {
        result.runs.push_back({part, from_reset && begin == 0});
      }
      joined = kept;
    }
  }
  return result;
}

/// The forward algorithm, on the states that are not negligible.
class Filter {
 public:
  explicit Filter(const Model& model) : model_(model), weights_(model.size()) {
    if (!model.fallback.empty()) successors_.emplace(model);
  }

  void restart() { belief_ = model_.start; }

  void forget() {
    belief_.clear();
    for (State state : model_.states()) {
      if (!successors_ || belief_.empty()) {
        belief_.push_back({state, successors_ ? 1 : 1.0 / model_.size()});
      }
    }
  }

  /// Returns the chance that the step had.
  double observe(Step step) {
    const double chance = advance(step);
    if (chance > 0) return chance;
    if (successors_) {
      for (Start& entry : belief_) entry.state = (*successors_)(entry.state, step);
    } else {
      forget();
      advance(step);
    }
    return 0;
  }

 private:
  double advance(Step step) {
    double chance = 0;
    for (const auto& [state, probability] : belief_) {
      const auto row = model_.row(state, step.input);
      for (auto b = std::ranges::lower_bound(row, step.output, {}, &Branch::output);
           b != row.end() && b->output == step.output; ++b) {
        if (weights_[b->next] == 0) reached_.push_back(b->next);
        weights_[b->next] += probability * b->probability;
        chance += probability * b->probability;
      }
    }
    if (chance > 0) belief_.clear();
    for (const State state : reached_) {
      if (weights_[state] > 1e-4 * chance / std::sqrt(reached_.size())) {
        belief_.push_back({state, weights_[state] / chance});
      }
      weights_[state] = 0;
    }
    reached_.clear();
    return chance;
  }

  const Model& model_;
  std::optional<Successors> successors_;
  std::vector<Start> belief_;
  std::vector<double> weights_;
  std::vector<State> reached_;
};

}  // namespace

Traces sample(const Traces& traces, std::size_t steps) {
  const double share = static_cast<double>(steps) / traces.length();
  if (share >= 1) return traces;
  return select(traces, std::max<std::size_t>(steps / 20, 1), [&](std::size_t piece) {
    return std::ceil((piece + 1) * share) > std::ceil(piece * share);
  });
}

Fold make_fold(const Traces& traces, std::size_t part) {
  const std::size_t length =
      std::max<std::size_t>((traces.length() + 2 * fold_count - 1) / (2 * fold_count), 1);
  const auto held_out = [&](std::size_t piece) {
    return piece % fold_count == fold_count - 1 - part;
  };
  return {select(traces, length, std::not_fn(held_out)), select(traces, length, held_out)};
}

double log_likelihood(const Model& model, const Traces& traces, bool starts_at_reset) {
  const double floor = surprise / model.symbols.outputs.size();
  Filter filter(model);
  double total = 0;
  for (const Run& run : traces.runs) {
    run.from_reset == starts_at_reset ? filter.restart() : filter.forget();
    for (const Event event : run.events) {
      total += std::log((1 - surprise) * filter.observe(traces.steps[event]) + floor);
    }
  }
  return total;
}

}  // namespace xieta
