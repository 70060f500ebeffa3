#include "markov/occupation.hpp"

#include <algorithm>
#include <limits>

#include "domain/error.hpp"
#include "markov/nature.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_states = 100'000;
constexpr double max_factoring_work = 2e11;
constexpr double max_relative_error = 1e-9;
constexpr int max_passes = 3;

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

/// The best rows by Eq. 11, and the residual both of those and of all others.
Solution read_off(const Game& game, const Values& visits, Values values) {
  Solution solution = greedy_solution(game, std::move(values));
  Nature nature(game);
  for (Index s = 0; s < game.size(); ++s) {
    const auto first = visits.begin();
    const Index played =
        std::max_element(first + game.first_row[s], first + game.first_row[s + 1]) - first;
    const double error =
        solution.values[s] - nature.worst(played, game.discount[s], solution.values);
    solution.residual = std::max(solution.residual, std::abs(error));
    solution.rows[s] = std::min(played, solution.rows[s]);  // an earlier row that ties with it
  }
  return solution;
}

/// The game whose values are this one's less `values`, and whose best rows are the same.
Game shortfall(const Game& game, const Values& values) {
  Game rest = game;
  Nature nature(game);
  for (Index s = 0; s < game.size(); ++s) {
    for (Index row = game.first_row[s]; row < game.first_row[s + 1]; ++row) {
      rest.reward[row] = nature.worst(row, game.discount[s], values) - values[s];
    }
  }
  return rest;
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
  // A pivot mends one state, and costs about as much as a round of policy iteration that mends all.
  const std::vector<Index> basis = solve_discounted(game).rows;
  double unit = std::max(largest_magnitude(game.reward), std::numeric_limits<double>::min());
  Values values(game.size());
  // lp_solve's prices can be rough. A further pass then solves for their error.
  for (int pass = 0; pass < max_passes; ++pass) {
    // Starting in every state keeps Eq. 11 from being 0/0 in those that the optimum avoids.
    LinearProgram program =
        occupation_program(shortfall(game, values), Values(game.size(), 1), unit);
    program.basis = basis;
    const std::optional<Optimum> optimum = maximise(program);
    if (!optimum) break;
    for (Index s = 0; s < game.size(); ++s) values[s] += unit * optimum->prices[s];
    Solution solution = read_off(game, optimum->columns, values);
    const double error = solution.residual / (1 - game.discount.front());
    if (error <= max_relative_error * largest_magnitude(values)) return solution;
    unit = error;
  }
  throw BadInput("lp_solve's answer fails its Bellman check; use --solver auto");
}

}  // namespace xieta
