#pragma once

#include "markov/linear_program.hpp"
#include "plan/budget/long_run.hpp"

namespace xieta {

/// How to share time between ways of acting.
struct Allocation {
  bool feasible = false;  ///< If not, it is the one that exceeds the limits least.
  Values shares;          ///< By way. They sum to 1.
  Averages averages;
  /// By budget: what a unit of cost is worth in reward, or in excess if infeasible.
  Values prices;

  /// While the limits are out of reach, the reward only breaks ties.
  double reward_weight() const { return feasible ? 1 : 1e-4; }
  /// At these prices.
  double worth(const Averages& way) const;
};

/// Earns the most from `ways` within `limits`. `program` is empty, or has a column for each way and
/// the rows that their shares must also satisfy.
Allocation allocate(LinearProgram program, const std::vector<Averages>& ways, const Values& limits,
                    const LongRunEvaluator& long_run);

/// A probability as a Detour's chance, which leaves room for `others` beside it.
std::uint16_t as_chance(double probability, std::span<const Detour> others);

}  // namespace xieta
