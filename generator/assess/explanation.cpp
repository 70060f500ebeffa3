#include "assess/explanation.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <numeric>

#include "markov/occupancy.hpp"
#include "plan/exact/policy.hpp"
#include "plan/search/lookahead.hpp"

namespace xieta {
namespace {

/// Where the closed loop spends its discounted steps.
struct Traffic {
  Matrix<double> flows;  ///< By node and output.
  /// By node: weights on the states of the model times the task.
  std::vector<std::map<State, double>> weights;
};

Traffic traffic_of(const Model& product, const Controller& controller, double discount) {
  constexpr double work = 3e8;
  Traffic traffic{{controller.size(), controller.symbols.outputs.size()}};
  traffic.weights.resize(controller.size());
  for (const auto& [state, node, share] : occupancy(product, controller, discount, work)) {
    traffic.weights[node][state] += share;
  }
  for (Node node : controller.nodes()) {
    for (const auto& [state, share] : traffic.weights[node]) {
      for (const Branch& branch : product.row(state, controller.inputs[node])) {
        traffic.flows[node][branch.output] += share * branch.probability;
      }
    }
  }
  return traffic;
}

/// The last move of a shortest history. A detour takes no step.
struct Way {
  Node from;
  std::optional<Output> output;
  std::size_t depth = 0;
};

std::vector<std::optional<Way>> shortest_ways(const Controller& controller,
                                              const Traffic& traffic) {
  std::vector<std::optional<Way>> ways(controller.size());
  ways[0] = Way();
  std::vector<Node> order{Node(0)};
  const auto reach = [&](Node node, Way way) {
    if (ways[node]) return;
    ways[node] = way;
    order.push_back(node);
  };
  for (const bool surprises : {false, true}) {
    for (std::size_t i = 0; i < order.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      const Node node = order[i];
      const std::size_t depth = ways[node]->depth;
      for (const Detour& detour : controller.detours_from(node)) {
        reach(detour.to, {node, std::nullopt, depth});
      }
      for (Output output : controller.symbols.outputs.all()) {
        if (surprises || traffic.flows[node][output] > 0) {
          reach(controller.next(node, output), {node, output, depth + 1});
        }
      }
    }
  }
  return ways;
}

void tell_history(NodeStory& story, const Controller& controller,
                  const std::vector<std::optional<Way>>& ways) {
  if (!ways[story.node]) return;  // only an override leads here
  story.depth = ways[story.node]->depth;
  for (Node node = story.node; node != 0 && story.history.size() < NodeStory::longest_history;
       node = ways[node]->from) {
    const auto [from, output, depth] = *ways[node];
    if (output) story.history.insert(story.history.begin(), {controller.inputs[from], *output});
  }
}

/// What an input is worth for a belief, up to a constant.
using ActionValue = std::function<double(const Belief&, Mode, Input)>;

/// A node may serve several of the task's modes. It is judged in its usual one.
void tell_runners_up(std::vector<NodeStory>& stories, const Model& model, const Task& task,
                     const Controller& controller, const Traffic& traffic,
                     const ActionValue& worth) {
  for (NodeStory& story : stories) {
    std::map<Mode, Belief> beliefs;
    for (const auto& [pair, weight] : traffic.weights[story.node]) {
      beliefs[Mode(pair % task.size())].push_back({State(pair / task.size()), weight});
    }
    if (beliefs.empty()) continue;
    const auto usual =
        std::ranges::max_element(beliefs, {}, [](const auto& entry) { return mass(entry.second); });
    const Mode mode = usual->first;
    const Belief belief = normalized(usual->second);
    const Input sent = controller.inputs[story.node];
    const double own = worth(belief, mode, sent);
    for (Input input : model.symbols.inputs.all()) {
      const auto lacks = [&](const StateWeight& entry) {
        return model.row(entry.state, input).empty();
      };
      if (input == sent || !task.allows(mode, input) || std::ranges::any_of(belief, lacks))
        continue;
      const double loss = own - worth(belief, mode, input);
      if (std::isfinite(loss) && (!story.runner_up || loss < story.runner_up->loss)) {
        story.runner_up = {input, loss};
      }
    }
  }
}

/// Where the state is known, the best policy carries on.
ActionValue worth_to_optimum(Model product, const Task& task) {
  product.bounds.clear();
  Policy policy = optimal_policy(product, task.discount());
  return [&task, product = std::move(product), policy = std::move(policy)](const Belief& belief,
                                                                           Mode mode, Input input) {
    double worth = 0;
    for (const auto& [state, probability] : belief) {
      worth +=
          probability * q_value(product, task.discount(), policy, task.pair(state, mode), input);
    }
    return worth;
  };
}

}  // namespace

std::vector<NodeStory> explain(const Model& model, const Task& task, const Controller& controller,
                               std::size_t most) {
  Model product = with_task(model, task);
  const Traffic traffic = traffic_of(product, controller, task.discount());
  std::vector<NodeStory> stories;
  for (Node node : controller.nodes()) {
    stories.push_back({node, std::reduce(traffic.flows[node].begin(), traffic.flows[node].end())});
  }
  std::ranges::stable_sort(std::span(stories).subspan(1), std::greater(), &NodeStory::share);
  stories.resize(std::min(most, stories.size()));
  std::ranges::sort(stories, {}, &NodeStory::node);

  const auto ways = shortest_ways(controller, traffic);
  for (NodeStory& story : stories) {
    story.flows.assign(traffic.flows[story.node].begin(), traffic.flows[story.node].end());
    tell_history(story, controller, ways);
    for (const auto& [state, weight] : traffic.weights[story.node]) {
      story.evidence +=
          weight / story.share * evidence_of(product.row(state, controller.inputs[story.node]));
    }
  }

  if (controller.is_randomised()) return stories;
  if (is_tracked(model)) {
    tell_runners_up(stories, model, task, controller, traffic,
                    worth_to_optimum(std::move(product), task));
    return stories;
  }
  // Where it is hidden, the controller carries on from whichever node suits each answer best.
  const Pomdp pomdp(model, task);
  const Plan plan = to_plan(controller, task);
  double unlimited = HUGE_VAL;
  const Evaluation evaluation = evaluate(pomdp, plan, {}, unlimited);
  Lookahead lookahead(pomdp, plan.graph, evaluation.values);
  tell_runners_up(
      stories, model, task, controller, traffic, [&](const Belief& belief, Mode mode, Input input) {
        return lookahead.back_up(belief, mode, input, pomdp.outcomes(belief, input)).value;
      });
  return stories;
}

}  // namespace xieta
