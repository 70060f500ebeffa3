#include "plan/search/point_based.hpp"

#include <algorithm>
#include <cmath>

#include "support/vectorized.hpp"

namespace xieta {
namespace {

/// An edge gets no node while its traffic times its error is below this, or this share of the
/// worst.
constexpr double least_priority = 1e-7, least_share_of_worst = 0.02;
constexpr float same_belief = 0.99999;
/// Each refinement adds one node for so many that there are.
constexpr std::size_t nodes_per_added = 12;
/// The error of an edge that leads back to its own node builds up, so it counts this much more. Set
/// on slowly drifting channels.
constexpr double weight_of_loops = 20;

/// Adds to each node's score how much of `belief` the node's own belief covers.
XIETA_VECTORIZED void add_overlaps(const Belief& belief, const Matrix<float>& beliefs,
                                   std::size_t first, std::vector<float>& overlaps) {
  for (const auto& [state, probability] : belief) {
    const float weight = probability;
    const float* theirs = beliefs[state].data() + first;
    for (std::size_t i = 0; i < overlaps.size(); ++i) {
      overlaps[i] += theirs[i] < weight ? theirs[i] : weight;
    }
  }
}

class BeliefGraph {
 public:
  BeliefGraph(const Pomdp& pomdp, const Shortlist& shortlist, const BeliefPolicy& policy,
              std::size_t capacity, double exploration)
      : pomdp_(pomdp),
        shortlist_(shortlist),
        policy_(policy),
        exploration_(exploration),
        beliefs_(pomdp.states(), capacity + pomdp.task.size()) {
    add(pomdp.model.start, Mode(0));
    std::vector<double> anywhere(pomdp.states(), 1.0 / pomdp.states());
    for (Mode mode : pomdp.task.modes()) {
      if (mode != 0) add(sparse_belief(anywhere), mode);
    }
  }

  std::size_t size() const { return points_.size(); }

  /// Gives up to `count` of the worst edges their own nodes. Returns whether any needed one.
  bool refine(std::size_t count) {
    const std::vector<double> visits = node_visits();
    std::vector<std::pair<double, std::size_t>> worst;
    for (std::size_t i = 0; i < edges_.size(); ++i) {
      worst.emplace_back(visits[edges_[i].from] * edges_[i].chance * edges_[i].error, i);
    }
    const std::size_t tried = std::min(worst.size(), 2 * count);
    std::partial_sort(worst.begin(), worst.begin() + tried, worst.end(), std::greater());
    const std::size_t before = size();
    for (const auto& [priority, index] : std::span(worst).first(tried)) {
      Edge& edge = edges_[index];
      const float error = edge.error;
      if (size() >= before + count ||
          priority < std::max(least_priority, least_share_of_worst * worst[0].first))
        break;
      update(edge);
      if (edge.error <= error / 2) continue;
      const double traffic = priority / error;
      add(Belief(edge.belief), edge.mode);
      lengthen(weight_of_loops * traffic, worst[std::min(count, tried - 1)].first, before + count);
    }
    return size() > before;
  }

  Unrolled finish() && {
    Plan plan;
    for (Node node : ids<Node>(size())) {
      const BeliefPoint& point = points_[node];
      PlanNode& vertex = plan.graph.emplace_back(PlanNode{point.mode, inputs_[node]});
      for (Output output : ids<Output>(pomdp_.outputs())) {
        const Belief& outcome = point.outcomes[vertex.input][output];
        Edge edge{.belief = mass(outcome) > rare ? normalized(outcome)
                                                 : pomdp_.typical[vertex.input][output],
                  .mode = pomdp_.task.move(vertex.mode, {vertex.input, output}).next};
        update(edge);
        vertex.next.push_back(edge.nearest);
      }
    }
    return {std::move(points_), std::move(plan)};
  }

 private:
  struct Edge {
    Node from;
    double chance = 0;
    Belief belief;
    Mode mode;
    Node nearest;
    float error = 2;  ///< Total variation from the nearest node's belief.
    std::size_t compared = 0;
  };

  void add(const Belief& belief, Mode mode) {
    const Node node(size());
    for (const auto& [state, probability] : belief) beliefs_[state][node] = probability;
    const BeliefPoint& point = points_.emplace_back(pomdp_, belief, mode, shortlist_(belief, mode));
    modes_.push_back(mode);
    const Input chosen = inputs_.emplace_back(policy_(point));
    const std::vector<Input>& choices = point.inputs;
    for (const Input input : choices) {
      const double share = (input == chosen ? 1 - exploration_ : 0) + exploration_ / choices.size();
      for (Output output : ids<Output>(pomdp_.outputs())) {
        const Belief& outcome = point.outcomes[input][output];
        if (share * mass(outcome) <= rare) continue;
        edges_.push_back({node, share * mass(outcome), normalized(outcome),
                          pomdp_.task.move(mode, {input, output}).next});
      }
    }
  }

  /// While the newest node's likeliest edge would only lead back to it, gives that a node too. A
  /// counter would otherwise grow by one node a round.
  void lengthen(double traffic, double least, std::size_t most_nodes) {
    while (size() < most_nodes) {
      const Node last(size() - 1);
      if (edges_.empty() || edges_.back().from != last) return;
      const auto own = std::ranges::lower_bound(edges_, last, {}, &Edge::from);
      Edge& edge = *std::max_element(
          own, edges_.end(), [](const Edge& a, const Edge& b) { return a.chance < b.chance; });
      update(edge);
      traffic *= pomdp_.discount * edge.chance;
      if (edge.nearest != last || traffic * edge.error < least) return;
      add(Belief(edge.belief), edge.mode);
    }
  }

  /// Compares an edge's belief with the nodes added since it last was.
  void update(Edge& edge) {
    overlaps_.assign(size() - edge.compared, 0);
    add_overlaps(edge.belief, beliefs_, edge.compared, overlaps_);
    for (const float overlap : overlaps_) {
      const Node node(edge.compared++);
      if (1 - overlap >= edge.error || modes_[node] != edge.mode) continue;
      edge.nearest = node;
      edge.error = overlap > same_belief ? 0 : 1 - overlap;
    }
  }

  /// Discounted, and scaled to sum to 1.
  std::vector<double> node_visits() {
    for (Edge& edge : edges_) update(edge);
    visits_.resize(size());
    constexpr int sweeps = 30;  // from the last estimate, which is close
    constexpr double inertia = 0.2;
    for (int sweep = 0; sweep < sweeps; ++sweep) {
      std::vector<double> next(size());
      next[0] = 1 - pomdp_.discount;
      for (const Edge& edge : edges_) {
        next[edge.nearest] += pomdp_.discount * visits_[edge.from] * edge.chance;
      }
      for (Node node : ids<Node>(size()))
        visits_[node] = std::lerp(next[node], visits_[node], inertia);
    }
    return visits_;
  }

  const Pomdp& pomdp_;
  const Shortlist& shortlist_;
  const BeliefPolicy& policy_;
  double exploration_;
  std::vector<BeliefPoint> points_;
  std::vector<Mode> modes_;
  std::vector<Input> inputs_;
  Matrix<float> beliefs_;  ///< By state and node.
  std::vector<Edge> edges_;
  std::vector<double> visits_{1};
  std::vector<float> overlaps_;
};

}  // namespace

Unrolled unroll(const Pomdp& pomdp, const Shortlist& shortlist, const BeliefPolicy& policy,
                std::size_t size, double exploration) {
  BeliefGraph graph(pomdp, shortlist, policy, size, exploration);
  while (graph.size() < size &&
         graph.refine(std::min(1 + graph.size() / nodes_per_added, size - graph.size()))) {
  }
  return std::move(graph).finish();
}

}  // namespace xieta
