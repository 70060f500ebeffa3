#include "plan/search/moves.hpp"

#include <algorithm>
#include <cmath>

#include "plan/search/soft_choice.hpp"

namespace xieta {
namespace {

// Set on models of benchmarks/planning and on the field's small benchmarks. Inputs move more slowly
// than edges, which need time to find what each node could be good for.
constexpr float edge_pace = 0.5, input_pace = 0.15, last_sharpening = 1;
constexpr float first_floor = 0.03, last_floor = 1e-6;
/// In ranges of the rewards. A larger penalty would drown every other difference in a float.
constexpr double worst_reward = -100;
/// What all visits sum to. It keeps rare ones clear of denormal numbers, which are slow.
constexpr float all_visits = 1e9;
/// Of one multiply-add on floats, in the units of support/work.hpp.
constexpr double float_work = 0.35;

/// product[i] = Σ left(i, k) × right[k] over k < depth, for i < rows and up to three more.
void multiply(const auto& left, const NodeTable& right, std::size_t rows, std::size_t depth,
              NodeTable& product) {
  constexpr std::size_t together = 4;
  for (std::size_t i = 0; i < rows; i += together) {
    for (std::size_t c = 0; c < right.columns(); c += NodeTable::lanes) {
      NodeTable::Lanes sums[together]{};
      for (std::size_t k = 0; k < depth; ++k) {
        for (std::size_t j = 0; j < together; ++j) sums[j] += left(i + j, k) * right.at(k, c);
      }
      for (std::size_t j = 0; j < together; ++j) product.at(i + j, c) = sums[j];
    }
  }
}

/// A plan whose inputs and edges are drawn at random. Each input has edges of its own.
class SoftPlan {
 public:
  SoftPlan(const Pomdp& pomdp, const EvaluatedPlan& from, double noise, Random& random)
      : pomdp_(pomdp),
        plan_(from.plan),
        inputs_(
            pomdp.arrivals.size(), plan_.size(),
            [&](std::size_t node, std::size_t x) { return may_send(node, Input(x)); },
            [&](std::size_t node) { return plan_.graph[node].input; }, noise, random),
        values_(pomdp.states(), plan_.size()),
        visits_(values_),
        next_values_(values_),
        next_visits_(values_),
        input_values_(values_),
        later_(NodeTable::padded(pomdp.states()), plan_.size()),
        flows_(later_),
        product_(later_),
        turned_(values_.columns(), plan_.size()),
        edge_worths_(turned_),
        input_worths_(pomdp.arrivals.size(), plan_.size()) {
    for (Input x : pomdp.model.symbols.inputs.all()) {
      for (Output y : pomdp.model.symbols.outputs.all()) {
        const auto fits = [&](std::size_t node, std::size_t next) {
          return plan_.graph[next].mode == pomdp.task.move(plan_.graph[node].mode, {x, y}).next;
        };
        edges_.emplace_back(
            plan_.size(), plan_.size(), fits,
            [&](std::size_t node) { return plan_.graph[node].next[y]; }, noise, random);
      }
      NodeTable& paid = rewards_.emplace_back(values_);
      for_each_pair([&](State state, Node node) {
        paid[state][node] =
            std::max(pomdp.rewards.by_mode[plan_.graph[node].mode][x][state] / pomdp.rewards.range,
                     worst_reward);
      });
    }
    const auto& [values, visits, value] = from.evaluation;
    for_each_pair([&, &values = values, &visits = visits](State state, Node node) {
      values_[state][node] =
          std::max((values[state][node] - values[pomdp.model.start[0].state][plan_.start]) /
                       pomdp.rewards.range,
                   worst_reward / (1 - pomdp.discount));
      visits_[state][node] = visits[state][node] * (1 - pomdp.discount) * all_visits;
    });
  }

  /// One sweep each of the values and the visits, and one step up the gradient that they give.
  /// `progress` goes from 0 to 1, and the chances harden with it.
  XIETA_VECTORIZED void step(float progress) {
    const float sharpening = last_sharpening * progress * progress * progress;
    const float floor = first_floor * (1 - progress) * (1 - progress) + last_floor;
    std::ranges::fill(next_values_.cells(), 0);
    std::ranges::fill(next_visits_.cells(), 1.0F / pomdp_.states());
    for (const auto& [state, probability] : pomdp_.model.start) {
      next_visits_[state][plan_.start] += probability * (1 - pomdp_.discount) * all_visits;
    }
    for (Input x : pomdp_.model.symbols.inputs.all()) {
      input_values_ = rewards_[x];
      for (std::span left = pomdp_.arrivals[x]; !left.empty();) {
        const Output y = left.front().output;
        const std::size_t count =
            std::ranges::upper_bound(left, y, {}, &Pomdp::Arrivals::output) - left.begin();
        SoftChoice& edge = edges_[x * pomdp_.outputs() + y];
        sweep(x, left.first(count), edge.chances());
        edge.ascend(edge_worths_, {edge_pace, sharpening, floor});
        left = left.subspan(count);
      }
      for (std::size_t c = 0; c < values_.columns(); c += NodeTable::lanes) {
        NodeTable::Lanes worth{};
        for (State state : pomdp_.model.states()) {
          worth += input_values_.at(state, c) * visits_.at(state, c);
          next_values_.at(state, c) += input_values_.at(state, c) * inputs_.chances().at(x, c);
        }
        input_worths_.at(x, c) = worth;
      }
    }
    inputs_.ascend(input_worths_, {input_pace, sharpening, floor});
    std::swap(values_, next_values_);
    std::swap(visits_, next_visits_);
  }

  Plan rounded() const {
    Plan plan = plan_;
    for (Node node : plan.nodes()) {
      PlanNode& vertex = plan.graph[node];
      vertex.input = Input(inputs_.likeliest(node));
      for (Output y : ids<Output>(pomdp_.outputs())) {
        vertex.next[y] = Node(edges_[vertex.input * pomdp_.outputs() + y].likeliest(node));
      }
    }
    return plan;
  }

 private:
  void for_each_pair(const auto& visit) const {
    for (State state : pomdp_.model.states()) {
      for (Node node : plan_.nodes()) visit(state, node);
    }
  }

  /// The plan must also have a node for each mode that may follow.
  bool may_send(std::size_t node, Input input) const {
    const Mode mode = plan_.graph[node].mode;
    bool may = std::ranges::binary_search(pomdp_.rewards.choices[mode], input);
    for (Output y : ids<Output>(pomdp_.outputs())) {
      const Mode next = pomdp_.task.move(mode, {input, y}).next;
      may = may && std::ranges::find(plan_.graph, next, &PlanNode::mode) != plan_.graph.end();
    }
    return may;
  }

  /// For the arrivals of one input and output: adds to input_values_ and next_visits_, and sets
  /// edge_worths_.
  void sweep(Input input, std::span<const Pomdp::Arrivals> group, const NodeTable& edges) {
    const std::size_t nodes = plan_.size();
    const float discount = pomdp_.discount;
    const auto for_each_vector = [&](const auto& visit) {
      for (std::size_t k = 0; k < group.size(); ++k) {
        for (std::size_t c = 0; c < values_.columns(); c += NodeTable::lanes) visit(k, c);
      }
    };
    for_each_vector([&](std::size_t k, std::size_t c) {
      NodeTable::Lanes flow{};
      for (const auto& [source, chance] : group[k].sources)
        flow += static_cast<float>(chance) * visits_.at(source, c);
      flows_.at(k, c) = flow;
      later_.at(k, c) = values_.at(group[k].next, c);
    });
    multiply([&](std::size_t next, std::size_t k) { return later_[k][next]; }, flows_, nodes,
             group.size(), edge_worths_);

    multiply([&](std::size_t k, std::size_t next) { return later_[k][next]; }, edges, group.size(),
             nodes, product_);
    for_each_vector([&](std::size_t k, std::size_t c) {
      const NodeTable::Lanes ahead = discount * product_.at(k, c);
      for (const auto& [source, chance] : group[k].sources)
        input_values_.at(source, c) += static_cast<float>(chance) * ahead;
    });

    for (std::size_t node = 0; node < nodes; ++node) {
      const float sends = discount * inputs_.chances()[input][node];
      for (std::size_t next = 0; next < nodes; ++next)
        turned_[node][next] = sends * edges[next][node];
    }
    multiply([&](std::size_t k, std::size_t node) { return flows_[k][node]; }, turned_,
             group.size(), nodes, product_);
    for_each_vector([&](std::size_t k, std::size_t c) {
      next_visits_.at(group[k].next, c) += product_.at(k, c);
    });
  }

  const Pomdp& pomdp_;
  const Plan& plan_;
  SoftChoice inputs_;
  std::vector<SoftChoice> edges_;                          ///< By input and output.
  std::vector<NodeTable> rewards_;                         ///< By input, and then state.
  NodeTable values_, visits_, next_values_, next_visits_;  ///< By state.
  NodeTable input_values_;             ///< By state, if the input at hand is sent.
  NodeTable later_, flows_, product_;  ///< By arrival.
  NodeTable turned_, edge_worths_;     ///< By node.
  NodeTable input_worths_;
};

}  // namespace

double softening_work(const Pomdp& pomdp, std::size_t nodes) {
  constexpr double products = 3, passes = 12;
  double terms = passes * pomdp.arrivals.size() * (pomdp.states() + pomdp.outputs() * nodes) +
                 2 * pomdp.model.branches.size();
  for (const auto& arrivals : pomdp.arrivals) terms += products * arrivals.size() * nodes;
  return float_work * terms * NodeTable::padded(nodes);
}

Plan softened(const Pomdp& pomdp, const EvaluatedPlan& from, double noise, int steps,
              Random& random) {
  SoftPlan soft(pomdp, from, noise, random);
  for (int step = 0; step < steps; ++step) soft.step(static_cast<float>(step) / steps);
  return soft.rounded();
}

}  // namespace xieta
