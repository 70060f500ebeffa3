#pragma once

#include "plan/search/evaluated_plan.hpp"
#include "support/random.hpp"

// The moves of the local search among plans. Each is defined in a file of its own.
namespace xieta {

/// How many changes to try next, when so many at once did harm: a third.
inline std::size_t fewer(std::size_t count) {
  constexpr std::size_t divisor = 3;
  return (count + divisor - 1) / divisor;
}

/// A gain in value that is no reason to change a plan.
inline double negligible_change(const Pomdp& pomdp) {
  constexpr double share = 2e-6;
  return share * pomdp.rewards.range / (1 - pomdp.discount);
}

/// Gives nodes the input and edges that suit the states they are visited in. That also changes the
/// visits, so a change stays only if evaluation confirms it. Makes at most `attempts` evaluations.
void improve(const Pomdp& pomdp, EvaluatedPlan& candidate, int attempts, double& budget);

/// Puts up to `count` nodes with random inputs in a row on one edge, picked by its traffic. Several
/// at once can reach a rhythm, such as "wait twice, then send", that is worse at every step on the
/// way.
EvaluatedPlan with_random_nodes(const Pomdp& pomdp, const EvaluatedPlan& candidate,
                                std::size_t count, Random& random, double& budget);

/// Makes every input and edge a random choice, with a share `noise` off the present one. It then
/// ascends the gradient of the value for so many steps, and rounds. Unlike improve(), that can
/// cross worse plans to a better one, and it finds a use for nodes that no edge leads to.
Plan softened(const Pomdp& pomdp, const EvaluatedPlan& from, double noise, int steps,
              Random& random);
/// Of one such step.
double softening_work(const Pomdp& pomdp, std::size_t nodes);

/// Cuts off up to `count` of the nodes that look cheapest to lose, passing over the first
/// `skipped`. Each edge into one goes to the next best node for its traffic.
Plan without_cheapest(const Pomdp& pomdp, const EvaluatedPlan& candidate, std::size_t count,
                      std::size_t skipped, double& budget);

/// Points the edges that the model never takes, and so has no opinion on. Each leads to the best
/// node for what such an output suggests, but never to one that would send the same input and be
/// just as surprised again.
Plan ready_for_surprises(const Pomdp& pomdp, const EvaluatedPlan& candidate);

}  // namespace xieta
