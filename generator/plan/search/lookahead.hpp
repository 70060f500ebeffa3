#pragma once

#include <optional>

#include "plan/search/evaluate.hpp"

namespace xieta {

/// A belief, and what some inputs would make of it.
struct BeliefPoint {
  BeliefPoint(const Pomdp& pomdp, Belief now, Mode in_mode, std::vector<Input> followed);

  Belief belief;
  Mode mode;
  std::vector<Input> inputs;
  std::vector<std::vector<Belief>> outcomes;  ///< By input and output. Empty for other inputs.
};

/// Of comparing so many nodes for a belief on so many states.
double scoring_work(std::size_t states, std::size_t nodes);

/// Chooses among nodes whose values are known.
class Lookahead {
 public:
  struct Target {
    Node node;
    double value;
  };
  struct Backup {
    PlanNode vertex;
    double value;
  };

  /// `values` has a column for each vertex. All three must outlive this.
  Lookahead(const Pomdp& pomdp, const std::vector<PlanNode>& graph, const PairTable& values);

  double value(const Belief& belief, Node node) const;
  /// Each node's value for a belief, or -infinity if it is banned or of another mode. Valid until
  /// the next call.
  const std::vector<double>& scores(const Belief& belief, Mode mode);
  /// The best node of a mode for a belief. Its value is -infinity if there is none.
  Target best(const Belief& belief, Mode mode);
  /// best() never returns a banned node.
  void ban(Node node, bool banned = true);

  /// The best edges for an input, given its outcomes.
  Backup back_up(const Belief& belief, Mode mode, Input input, const std::vector<Belief>& outcomes);
  /// The best input and edges.
  Backup back_up(const BeliefPoint& point);

  /// So far.
  double work() const { return work_; }

 private:
  const Pomdp& pomdp_;
  const std::vector<PlanNode>& graph_;
  const PairTable& values_;
  Matrix<double> handicaps_;  ///< By mode and node: 0, or -infinity where it may not be chosen.
  std::vector<double> scores_;
  Matrix<std::optional<Target>> after_surprise_;  ///< By mode and input, then output.
  double work_ = 0;
};

}  // namespace xieta
