#include "plan/budget/stationary_program.hpp"

#include "domain/successors.hpp"
#include "domain/unfold.hpp"
#include "markov/occupation.hpp"
#include "markov/recurrence.hpp"
#include "plan/exact/policy.hpp"
#include "support/matrix.hpp"
#include "support/numbering.hpp"

namespace xieta {
namespace {

constexpr double no_share = 1e-11;
constexpr std::size_t most_program_rows = 3'000;
constexpr int most_rounds = 40;
constexpr double least_gain = 1e-5;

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
  for (const auto& [state, input, row] : product.all_rows()) {
    if (row.empty()) continue;
    if (*share > no_share) all[state].push_back({input, *share});
    ++share;
  }
  Model homing = product;
  for (Branch& branch : homing.branches) branch.reward = all[branch.next].empty() ? 0 : 1;
  const Policy way_home = optimal_policy(homing, patient_discount);
  for (State state : product.states()) {
    if (all[state].empty()) all[state].push_back({way_home.inputs[state], 1});
    std::ranges::stable_sort(all[state], std::greater(), &Choice::share);
  }
  return all;
}

/// What each row of the game earns and costs.
std::vector<Averages> row_averages(const LongRunEvaluator& long_run, const Game& game) {
  const Model& product = long_run.product;
  std::vector<Averages> ways;
  for (const auto& [state, input, row] : product.all_rows()) {
    if (row.empty()) continue;
    Averages way{game.reward[ways.size()], Values(long_run.budgets.size())};
    for (const Branch& branch : row) {
      for (std::size_t k = 0; k < way.costs.size(); ++k) {
        way.costs[k] += branch.probability * long_run.budgets[k].costs[product.place(branch)];
      }
    }
    ways.push_back(std::move(way));
  }
  return ways;
}

/// The chain of a game that plays these rows.
Game played(const Game& game, const std::vector<Index>& rows) {
  Game chain;
  for (const Index row : rows) {
    for (Index b = game.first_branch[row]; b < game.first_branch[row + 1]; ++b) {
      if (game.low[b] > 0) chain.add_branch(game.next[b], game.low[b], 0);
    }
    chain.end_row();
    chain.end_state(1);
  }
  return chain;
}

}  // namespace

bool is_small_program(const LongRunEvaluator& long_run) {
  return long_run.product.size() * long_run.product.symbols.inputs.size() <= most_program_rows;
}

Allocation best_occupation(const LongRunEvaluator& long_run, const Values& limits) {
  if (!is_small_program(long_run)) return best_occupation_by_prices(long_run, limits);
  const Game game = as_game(long_run.product, 1);
  LinearProgram program = occupation_program(game, Values(game.size()), long_run.reward_unit);
  const Numbering<Index> reached = reachable_states(game, long_run.product.start.front().state);
  for (Index state = 0; state < game.size(); ++state) {
    if (reached.contains(state)) continue;
    for (Index row = game.first_row[state]; row < game.first_row[state + 1]; ++row) {
      program.columns[row].most = 0;
    }
  }
  return allocate(std::move(program), row_averages(long_run, game), limits, long_run);
}

Allocation best_occupation_by_prices(const LongRunEvaluator& long_run, const Values& limits) {
  Game game = as_game(long_run.product, patient_discount);
  const std::vector<Averages> by_row = row_averages(long_run, game);
  const Numbering<Index> reached = reachable_states(game, long_run.product.start.front().state);
  std::vector<RecurrentClass> regimes;  // with rows in place of states
  std::vector<Averages> ways;
  Allocation mix{.feasible = true, .prices = Values(limits.size())};
  for (int round = 0; round < most_rounds; ++round) {
    for (Index row = 0; row < game.rows(); ++row) game.reward[row] = mix.worth(by_row[row]);
    const std::vector<Index> rows = solve_discounted(game).rows;
    const std::size_t known = ways.size();
    for (RecurrentClass& regime : recurrent_classes(played(game, rows))) {
      if (!reached.contains(regime.states.front())) continue;
      for (Index& state : regime.states) state = rows[state];
      Averages way{0, Values(limits.size())};
      for (std::size_t i = 0; i < regime.states.size(); ++i) {
        way.reward += regime.shares[i] * by_row[regime.states[i]].reward;
        add_scaled(way.costs, regime.shares[i], by_row[regime.states[i]].costs);
      }
      if (round > 0 &&
          mix.worth(way) < mix.worth(mix.averages) + least_gain * long_run.reward_unit) {
        continue;
      }
      ways.push_back(std::move(way));
      regimes.push_back(std::move(regime));
    }
    if (ways.size() == known) break;
    mix = allocate({}, ways, limits, long_run);
  }
  Values shares(game.rows());
  for (std::size_t way = 0; way < ways.size(); ++way) {
    const auto& [rows, within] = regimes[way];
    for (std::size_t i = 0; i < rows.size(); ++i) shares[rows[i]] += mix.shares[way] * within[i];
  }
  mix.shares = std::move(shares);
  return mix;
}

Controller occupying_controller(const Model& model, const Task& task,
                                const LongRunEvaluator& long_run, const Values& shares) {
  const auto options = choices(long_run.product, shares);
  const Successors successor(model);
  using Key = std::tuple<State, Mode, std::size_t>;  // the last is a choice's rank
  const auto input_of = [&](const Key& key) {
    const auto [state, mode, rank] = key;
    return options[task.pair(state, mode)][rank].input;
  };
  const auto next_of = [&](const Key& key, Step step) {
    const auto [state, mode, rank] = key;
    return Key(successor(state, step), task.move(mode, step).next, 0);
  };
  const auto add_detours = [&](const Key& key, Controller& controller, auto& node_of) {
    const auto [state, mode, rank] = key;
    const std::vector<Choice>& here = options[task.pair(state, mode)];
    double total = 0;
    for (const Choice& choice : here) total += choice.share;
    std::vector<Detour>& detours = controller.detours.emplace_back();
    for (std::size_t other = 1; rank == 0 && other < here.size(); ++other) {
      detours.push_back(
          {node_of({state, mode, other}), as_chance(here[other].share / total, detours)});
    }
  };
  return unfold(model.symbols, Key(model.start.front().state, Mode(0), 0), input_of, next_of,
                add_detours);
}

}  // namespace xieta
