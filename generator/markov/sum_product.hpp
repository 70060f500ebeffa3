#pragma once

#include <cstdint>
#include <vector>

#include "markov/game.hpp"

namespace xieta {

// Inference on an imprecise Markov chain: a Game with one row for each state, whose own rewards and
// discounts are ignored here.

/// f = Σ_k g(x_k) Π_{l<k} h(x_l), with h >= 0.
struct Gamble {
  Values g;
  Values h;
};

/// The number of transitions until a target is reached. N terms count up to N.
Gamble hitting_time(const std::vector<bool>& targets);

/// Whether a target is reached before any state to be avoided. N + 1 terms allow N transitions.
Gamble until(const std::vector<bool>& targets, const std::vector<bool>& avoided);

/// The lower and the upper expectation of the first `terms` terms, from each state: L^N 0.
std::vector<Interval> expectations(const Game& chain, const Gamble& gamble, std::uint64_t terms);

/// Whether every h < 1, or h <= 1 and g has one sign.
bool has_limit(const Gamble& gamble);

struct Limits {
  std::vector<Interval> expectations;   ///< By state; they may be infinite.
  std::vector<Interval> probabilities;  ///< By branch: the matrices that attain `low` and `high`.
};

/// The limit of expectations() for a gamble that has_limit().
Limits limits(const Game& chain, const Gamble& gamble);

}  // namespace xieta
