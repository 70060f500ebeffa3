#include "plan/exact/policy.hpp"

#include "domain/successors.hpp"
#include "domain/unfold.hpp"
#include "markov/occupation.hpp"

namespace xieta {
namespace {

Policy as_policy(const Model& model, const Game& game, Solution solution) {
  Policy policy{.values = std::move(solution.values), .residual = solution.residual};
  policy.inputs.resize(model.size());
  for (State state : model.states()) {
    // Counting the inputs that come before the chosen one needs no jumps.
    std::size_t row = game.first_row[state], earlier = 0;
    for (Input input : model.symbols.inputs.all()) {
      row += !model.row(state, input).empty();
      earlier += row <= solution.rows[state];
    }
    policy.inputs[state] = Input(earlier);
  }
  return policy;
}

}  // namespace

Policy optimal_policy(const Model& model, double discount, Solver solver, Tolerance tolerance,
                      unsigned threads) {
  const Game game = as_game(model, discount);
  return as_policy(
      model, game,
      solver == Solver::lp ? solve_by_lp(game) : solve_discounted(game, tolerance, threads));
}

double q_value(const Model& model, double discount, const Policy& policy, State state,
               Input input) {
  double value = 0;
  for (const Branch& b : model.row(state, input)) {
    value += b.probability * (b.reward + discount * policy.values[b.next]);
  }
  return value;
}

Controller tracking_controller(const Model& model, const Task& task, const Policy& policy) {
  const Successors successor(model);
  using Key = std::pair<State, Mode>;
  return unfold(
      model.symbols, Key(model.start.front().state, Mode(0)),
      [&](Key key) { return policy.inputs[task.pair(key.first, key.second)]; },
      [&](Key key, Step step) {
        return Key(successor(key.first, step), task.move(key.second, step).next);
      });
}

}  // namespace xieta
