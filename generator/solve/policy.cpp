#include "solve/policy.hpp"

#include "domain/error.hpp"
#include "markov/discounted.hpp"

namespace xieta {
namespace {

/// A row for each input that can be chosen.
Game as_game(const Model& model, double discount) {
  Game game;
  game.reserve(model.size(), model.row_starts.size(), model.branches.size(), model.bounds.empty());
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      const auto row = model.row(state, input);
      for (const Branch& branch : row) game.add_branch(branch.next, model, branch);
      if (!row.empty()) game.end_row();
    }
    game.end_state(discount);
  }
  return game;
}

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

Policy optimal_policy(const Model& model, double discount, Solver solver) {
  if (solver == Solver::lp) throw BadInput("this build has no LP solver; use --solver auto");
  const Game game = as_game(model, discount);
  return as_policy(model, game, solve_discounted(game));
}

}  // namespace xieta
