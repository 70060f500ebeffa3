#include "solve/budget/stationary_program.hpp"

#include "domain/successors.hpp"
#include "markov/occupation.hpp"
#include "solve/policy.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

constexpr double no_share = 1e-11;
constexpr double steering_discount = 0.999;

std::vector<std::pair<State, Input>> game_rows(const Model& model) {
  std::vector<std::pair<State, Input>> rows;
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      if (!model.row(state, input).empty()) rows.emplace_back(state, input);
    }
  }
  return rows;
}

Numbering<Index> reachable_states(const Game& game, Index start) {
  Numbering<Index> reached;
  reached(start);
  for (std::size_t done = 0; done < reached.size(); ++done) {
    const Index state = reached[done];
    for (Index b = game.first_branch[game.first_row[state]];
         b < game.first_branch[game.first_row[state + 1]]; ++b) {
      if (game.low[b] > 0) reached(game.next[b]);
    }
  }
  return reached;
}

struct Choice {
  Input input;
  double share;
};

/// By state, the likeliest first.
std::vector<std::vector<Choice>> choices(const Model& product, const Values& shares) {
  std::vector<std::vector<Choice>> all(product.size());
  const double* share = shares.data();
  for (const auto& [state, input] : game_rows(product)) {
    if (*share > no_share) all[state].push_back({input, *share});
    ++share;
  }
  Model homing = product;
  for (Branch& branch : homing.branches) branch.reward = all[branch.next].empty() ? 0 : 1;
  const Policy way_home = optimal_policy(homing, steering_discount);
  for (State state : product.states()) {
    if (all[state].empty()) all[state].push_back({way_home.inputs[state], 1});
    std::ranges::stable_sort(all[state], std::greater(), &Choice::share);
  }
  return all;
}

}  // namespace

Allocation best_occupation(const Ledger& ledger, const Values& limits) {
  const Model& product = ledger.product;
  const Game game = as_game(product, 1);
  LinearProgram program = occupation_program(game, Values(game.size()), ledger.reward_unit);
  const Numbering<Index> reached = reachable_states(game, product.start.front().state);
  std::vector<Averages> ways;
  for (const auto& [state, input] : game_rows(product)) {
    if (!reached.contains(state)) program.columns[ways.size()].most = 0;
    Averages way{game.reward[ways.size()], Values(limits.size())};
    for (const Branch& branch : product.row(state, input)) {
      for (std::size_t k = 0; k < limits.size(); ++k) {
        way.costs[k] +=
            branch.probability * ledger.budgets[k].costs[&branch - product.branches.data()];
      }
    }
    ways.push_back(std::move(way));
  }
  return allocate(std::move(program), ways, limits, ledger);
}

Controller occupying_controller(const Model& model, const Task& task, const Ledger& ledger,
                                const Values& shares) {
  const auto options = choices(ledger.product, shares);
  const Successors successor(model);
  Numbering<std::tuple<State, Mode, std::size_t>, Node> nodes;  // the last is a choice's rank
  nodes({model.start.front().state, Mode(0), 0});
  Controller controller{model.symbols};
  while (controller.size() < nodes.size()) {
    const auto [state, mode, rank] = nodes[controller.size()];
    const std::vector<Choice>& here = options[task.pair(state, mode)];
    controller.inputs.push_back(here[rank].input);
    for (Output output : model.symbols.outputs.all()) {
      const Step step{here[rank].input, output};
      controller.edges.push_back(nodes({successor(state, step), task.move(mode, step).next, 0}));
    }
    double total = 0;
    for (const Choice& choice : here) total += choice.share;
    std::vector<Detour>& detours = controller.detours.emplace_back();
    for (std::size_t other = 1; rank == 0 && other < here.size(); ++other) {
      detours.push_back(
          {nodes({state, mode, other}), as_chance(here[other].share / total, detours)});
    }
  }
  return controller;
}

}  // namespace xieta
