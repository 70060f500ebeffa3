#include "plan/plan.hpp"

#include <cmath>

#include "domain/error.hpp"
#include "domain/successors.hpp"
#include "domain/unfold.hpp"
#include "plan/exact/closed_loop.hpp"
#include "plan/exact/policy.hpp"
#include "plan/minimize.hpp"
#include "plan/search/evaluated_plan.hpp"
#include "plan/search/lookahead.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_edges = 50'000'000;
constexpr double rounding = 1e-8;

/// Unfolds a way of acting that can follow any step. It is in one of some numbered states, in which
/// it would send wanted(state), and after(state, sent) lists its next state for each output. The
/// guard has the last word, since only it knows what an override has set off.
Controller guarded(std::size_t start, const auto& wanted, const auto& after, const Task& guard,
                   const Symbols& symbols) {
  using Key = std::pair<std::size_t, Mode>;
  std::vector<std::size_t> own;  // the next states after the key's own input
  const auto input_of = [&](Key key) {
    const Input input = guard.allowed_for(key.second, wanted(key.first));
    own = after(key.first, input);
    return input;
  };
  const auto next_of = [&](Key key, Step step) {
    return Key(own[step.output], guard.move(key.second, step).next);
  };
  const auto add_overrides = [&](Key key, Controller& controller, auto& node_of) {
    for (Input sent : symbols.inputs.all()) {
      const std::vector<std::size_t> states = after(key.first, sent);
      for (Output y : symbols.outputs.all()) {
        controller.overrides.push_back(
            node_of({states[y], guard.move(key.second, {sent, y}).next}));
      }
    }
    if (controller.overrides.size() > most_edges) {
      throw BadInput("--overrides would take over {} edges; set --max-states", most_edges);
    }
  };
  return unfold(symbols, Key(start, Mode(0)), input_of, next_of, add_overrides);
}

Controller by_tracking(const Model& model, const Task& task, const Policy& policy,
                       const Task& guard) {
  const Successors successor(model);
  const auto after = [&](std::size_t pair, Input sent) {
    const State state(pair / task.size());
    const Mode mode(pair % task.size());
    std::vector<std::size_t> pairs;
    for (Output y : model.symbols.outputs.all()) {
      pairs.push_back(task.pair(successor(state, {sent, y}), task.move(mode, {sent, y}).next));
    }
    return pairs;
  };
  return guarded(
      task.pair(model.start.front().state, Mode(0)),
      [&](std::size_t pair) { return policy.inputs[pair]; }, after, guard, model.symbols);
}

Controller by_belief(const Model& model, const Task& task, const Controller& controller,
                     const Task& guard) {
  const Pomdp pomdp(model, task);
  const EvaluatedPlan ready = in_every_mode(pomdp, controller);
  const std::vector<PlanNode>& graph = ready.plan.graph;
  Lookahead lookahead(pomdp, graph, ready.evaluation.values);
  const auto after = [&](std::size_t node, Input sent) {
    const PlanNode& vertex = graph[node];
    std::vector<Node> next = vertex.next;
    if (sent != vertex.input) {
      const Belief belief = belief_at(ready, Node(node));
      next = lookahead.back_up(belief, vertex.mode, sent, pomdp.outcomes(belief, sent)).vertex.next;
    }
    return std::vector<std::size_t>(next.begin(), next.end());
  };
  return guarded(
      0, [&](std::size_t node) { return graph[node].input; }, after, guard, model.symbols);
}

}  // namespace

Design with_overrides(Design design, const Model& model, const Task& task,
                      const std::vector<Prohibition>& prohibitions, bool may_grow) {
  if (design.controller.is_randomised()) {
    throw BadInput(
        "--overrides cannot be added to a controller that draws to meet a budget; drop one");
  }
  const Task guard = make_guard(task, model.symbols, prohibitions);
  std::optional<Policy> optimal;
  if (may_grow && is_tracked(model) && model.bounds.empty()) {
    const Model product = with_task(model, task);
    optimal = optimal_policy(product, task.discount());
    const double best = optimal->values[task.pair(model.start.front().state, Mode(0))];
    if (design.controller.size() > most_evaluated_nodes(model, task)) {
      design.value = best;
      design.open_loop = is_open_loop(product, tracking_controller(model, task, *optimal));
    } else if (design.value < best - rounding * std::abs(best)) {
      optimal.reset();
    }
  }
  design.unminimized = optimal ? by_tracking(model, task, *optimal, guard)
                               : by_belief(model, task, design.controller, guard);
  design.controller = compacted(design.unminimized);
  return design;
}

}  // namespace xieta
