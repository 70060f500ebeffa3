#pragma once

#include "plan/search/policy_graph.hpp"
#include "plan/search/pomdp.hpp"

namespace xieta {

/// A number for each state of the model (rows) and node of a plan (columns).
using PairTable = Matrix<double>;

/// One step of a plan on a model, for all pairs of state and node at once.
class Sweep {
 public:
  Sweep(const Pomdp& pomdp, const std::vector<PlanNode>& graph);

  /// Each pair's value, given the values of the nodes that the graph lead to.
  void backward(const PairTable& later, PairTable& values);
  /// Where the weight on each pair is one step later, discounted.
  void forward(const PairTable& weights, PairTable& later);
  /// Of either. Here and in every budget, it is counted as in support/work.hpp.
  double work() const { return work_; }

 private:
  /// The nodes that send one input, side by side so that the inner loops are vectors.
  struct Group {
    Input input;
    std::vector<Node> nodes;
    Matrix<Node> next;       ///< By output and member.
    Matrix<double> rewards;  ///< By state and member.
    Matrix<double> scratch;  ///< Likewise.
  };
  const Pomdp& pomdp_;
  std::vector<Group> groups_;
  double work_ = 0;
};

struct Evaluation {
  /// Up to a constant for each component of the model, which no choice between nodes depends on.
  PairTable values;
  PairTable visits;  ///< Discounted, from the start.
  double value = 0;

  /// The same for these nodes only, as a first guess for a plan made of them.
  Evaluation restricted(const std::vector<Node>& nodes) const;
};

/// Iterates from `guess`, which may be empty, and takes the work done off `budget`.
Evaluation evaluate(const Pomdp& pomdp, const Plan& plan, Evaluation guess, double& budget);

}  // namespace xieta
