#include "markov/occupation.hpp"

#include <algorithm>
#include <limits>

#include "domain/error.hpp"
#include "markov/nature.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_states = 100'000;
constexpr double max_factoring_work = 2e11;
constexpr double max_relative_error = 1e-6;

/// The cost of a banded elimination, which predicts that of factoring a basis far better than the
/// number of states does.
double factoring_work(const Game& game) {
  const std::vector<Index> places = places_in(banded_order(game));
  double work = 0;
  for (Index s = 0; s < game.size(); ++s) {
    double reach = 0;
    for (const Index next : game.successors(s))
      reach = std::max(reach, 1.0 * places[s] - places[next]);
    work += reach * reach;
  }
  return work;
}

}  // namespace

LinearProgram occupation_program(const Game& game, const Values& start, double reward_unit) {
  LinearProgram program;
  for (Index state = 0; state < game.size(); ++state) {
    program.rows.push_back({LinearProgram::Relation::equal, start[state]});
    for (Index row = game.first_row[state]; row < game.first_row[state + 1]; ++row) {
      LinearProgram::Column column{game.reward[row] / reward_unit, {{state, 1}}};
      for (Index b = game.first_branch[row]; b < game.first_branch[row + 1]; ++b) {
        column.entries.push_back({game.next[b], -game.discount[state] * game.low[b]});
      }
      program.columns.push_back(std::move(column));
    }
  }
  return program;
}

Solution solve_by_lp(const Game& game) {
  if (!game.is_precise()) {
    throw BadInput("a max-min problem is not a linear program; use --solver auto");
  }
  if (game.size() > max_states || factoring_work(game) > max_factoring_work) {
    throw BadInput("lp_solve would not finish these {} states; use --solver auto", game.size());
  }
  const double unit = std::max(largest_magnitude(game.reward), std::numeric_limits<double>::min());
  // Starting in every state keeps Eq. 11 from being 0/0 in those that the optimum avoids.
  LinearProgram program = occupation_program(game, Values(game.size(), 1), unit);
  // A pivot mends one state, and costs about as much as a round of policy iteration that mends all.
  program.basis = solve_discounted(game).rows;
  std::optional<Optimum> optimum = maximise(program);
  if (!optimum) throw BadInput("lp_solve wrongly finds no solution; use --solver auto");

  for (double& price : optimum->prices) price *= unit;
  Solution solution = greedy_solution(game, std::move(optimum->prices));
  const auto visits = optimum->columns.begin();
  Nature nature(game);
  for (Index s = 0; s < game.size(); ++s) {
    const Index played =
        std::max_element(visits + game.first_row[s], visits + game.first_row[s + 1]) - visits;
    const double error =
        solution.values[s] - nature.worst(played, game.discount[s], solution.values);
    solution.residual = std::max(solution.residual, std::abs(error));
    solution.rows[s] = std::min(played, solution.rows[s]);  // an earlier row that ties with it
  }
  const double error = solution.residual / (1 - game.discount.front());
  if (!(error <= max_relative_error * largest_magnitude(solution.values))) {
    throw BadInput("lp_solve's values may be off by {:.2g}; use --solver auto", error);
  }
  return solution;
}

}  // namespace xieta
