#include "plan/budget/budget_problem.hpp"

#include "domain/unfold.hpp"
#include "plan/budget/allocation.hpp"
#include "plan/search/lookahead.hpp"

namespace xieta {

Controller taking_turns(const std::vector<Turn>& turns, double rate, const Pomdp& pomdp) {
  std::vector<Lookahead> lookaheads;
  lookaheads.reserve(turns.size());
  for (const auto& [member, share] : turns) {
    lookaheads.emplace_back(pomdp, member.plan.graph, member.evaluation.values);
  }

  // A member, its node, and whether this is the start, where the turn is always drawn.
  using Key = std::tuple<std::size_t, Node, bool>;
  const auto vertex_of = [&](const Key& key) -> const PlanNode& {
    return turns[std::get<0>(key)].member.plan.graph[std::get<1>(key)];
  };
  const auto next_of = [&](const Key& key, Step step) {
    return Key(std::get<0>(key), vertex_of(key).next[step.output], false);
  };
  const auto add_detours = [&](const Key& key, Controller& controller, auto& node_of) {
    const auto [member, node, first] = key;
    const Belief belief = belief_at(turns[member].member, node);
    std::vector<Detour>& detours = controller.detours.emplace_back();
    for (std::size_t other = 0; other < turns.size(); ++other) {
      if (other == member) continue;
      const Node entry = first ? Node(0) : lookaheads[other].best(belief, vertex_of(key).mode).node;
      const std::uint16_t chance = as_chance(turns[other].share * (first ? 1 : rate), detours);
      if (chance > 0) detours.push_back({node_of({other, entry, false}), chance});
    }
  };
  const Key start(std::ranges::max_element(turns, {}, &Turn::share) - turns.begin(), Node(0), true);
  return unfold(
      pomdp.model.symbols, start, [&](const Key& key) { return vertex_of(key).input; }, next_of,
      add_detours);
}

}  // namespace xieta
