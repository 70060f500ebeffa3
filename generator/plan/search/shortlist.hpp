#pragma once

#include "plan/search/pomdp.hpp"

namespace xieta {

/// The inputs that are worth following from a belief. That is all of them, unless the alphabets are
/// very large. Then it is those that would earn the most if the state could be seen afterwards.
class Shortlist {
 public:
  /// `pomdp` must outlive this.
  explicit Shortlist(const Pomdp& pomdp);

  /// Sorted.
  std::vector<Input> operator()(const Belief& belief, Mode mode) const;
  Input best_if_seen(State state, Mode mode) const {
    return best_if_seen_[pomdp_.task.pair(state, mode)];
  }

 private:
  const Pomdp& pomdp_;
  std::size_t length_;
  std::vector<Input> best_if_seen_;
  Matrix<double> promise_;  ///< By pair of state and mode, then input. Empty if all inputs fit.
};

}  // namespace xieta
