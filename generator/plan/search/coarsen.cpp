#include "plan/search/coarsen.hpp"

#include <algorithm>
#include <optional>

#include "markov/occupancy.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_depth = 20;

std::vector<Node> busiest_first(const Model& model, const Task& task, const Plan& plan) {
  constexpr std::size_t fewest_steps = 100'000, steps_per_node = 20;
  std::vector<double> visits(plan.size());  // to_plan() and to_controller() number alike
  for (const Visit& visit :
       sampled_occupancy(model, to_controller(plan, model.symbols), task.discount(),
                         fewest_steps + steps_per_node * plan.size(), 1)) {
    visits[visit.node] += visit.share;
  }
  std::vector<Node> order;
  for (Node each : plan.nodes()) order.push_back(each);
  std::ranges::stable_sort(order, std::greater(), [&](Node each) { return visits[each]; });
  return order;
}

}  // namespace

Coarsener::Coarsener(const Model& model, const Task& task, const Plan& plan)
    : plan_(plan), busiest_first_(busiest_first(model, task, plan)), classes_(1) {
  for (const PlanNode& vertex : plan.graph) classes_[0].push_back(vertex.mode);
  for (std::size_t before = 0; classes_.size() <= max_depth;) {
    Numbering<std::vector<std::size_t>> number;
    std::vector<std::size_t> finer, key;
    for (const PlanNode& vertex : plan.graph) {
      key = {vertex.mode, vertex.input};
      for (const Node next : vertex.next) key.push_back(classes_.back()[next]);
      finer.push_back(number(key));
    }
    classes_.push_back(std::move(finer));
    if (number.size() == plan.size() || number.size() == before) break;
    before = number.size();
  }
}

Plan Coarsener::operator()(std::size_t size) const {
  // Every mode keeps its busiest node, whatever else does not fit.
  std::vector<Node> kept, others;
  Numbering<Mode> modes;
  for (const Node node : busiest_first_) {
    (modes(plan_.graph[node].mode) == kept.size() ? kept : others).push_back(node);
  }
  for (auto other = others.begin(); other != others.end() && kept.size() < size; ++other) {
    kept.push_back(*other);
  }

  std::vector<Node> stand_in(plan_.size());
  for (const std::vector<std::size_t>& classes : classes_) {
    std::vector<std::optional<Node>> leaders(*std::ranges::max_element(classes) + 1);
    for (const Node node : kept) leaders[classes[node]] = leaders[classes[node]].value_or(node);
    for (Node node : plan_.nodes()) {
      stand_in[node] = leaders[classes[node]].value_or(stand_in[node]);
    }
  }
  for (const Node node : kept) stand_in[node] = node;

  Plan plan = plan_;
  plan.start = stand_in[plan.start];
  for (const Node node : kept) {
    for (Node& next : plan.graph[node].next) next = stand_in[next];
  }
  prune(plan);
  return plan;
}

}  // namespace xieta
