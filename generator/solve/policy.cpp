#include "solve/policy.hpp"

#include "markov/occupation.hpp"

namespace xieta {
namespace {

Policy as_policy(const Model& model, const Game& game, Solution solution) {
  Policy policy{.values = std::move(solution.values), .residual = solution.residual};
  policy.inputs.reserve(model.size());
  for (State state : model.states()) {
    Index row = game.first_row[state];
    for (Input input : model.symbols.inputs.all()) {
      if (model.row(state, input).empty() || row++ != solution.rows[state]) continue;
      policy.inputs.push_back(input);
    }
  }
  return policy;
}

}  // namespace

Policy optimal_policy(const Model& model, double discount, Solver solver, Tolerance tolerance) {
  const Game game = as_game(model, discount);
  return as_policy(model, game,
                   solver == Solver::lp ? solve_by_lp(game) : solve_discounted(game, tolerance));
}

}  // namespace xieta
