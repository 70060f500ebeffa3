#include "plan/budget/allocation.hpp"

#include <cmath>
#include <numeric>

#include "domain/error.hpp"
#include "support/matrix.hpp"

namespace xieta {

double Allocation::worth(const Averages& way) const {
  return reward_weight() * way.reward -
         std::inner_product(way.costs.begin(), way.costs.end(), prices.begin(), 0.0);
}

Allocation allocate(LinearProgram program, const std::vector<Averages>& ways, const Values& limits,
                    const LongRunEvaluator& long_run) {
  program.columns.resize(ways.size());
  const Index total_row = program.rows.size(), first_budget = total_row + 1;
  program.rows.push_back({LinearProgram::Relation::equal, 1});
  for (Index k = 0; k < limits.size(); ++k) {
    program.rows.push_back({LinearProgram::Relation::at_most, limits[k] / long_run.cost_units[k]});
  }
  for (std::size_t i = 0; i < ways.size(); ++i) {
    LinearProgram::Column& column = program.columns[i];
    column.objective = ways[i].reward / long_run.reward_unit;
    column.entries.push_back({total_row, 1});
    for (Index k = 0; k < limits.size(); ++k) {
      column.entries.push_back({first_budget + k, ways[i].costs[k] / long_run.cost_units[k]});
    }
  }
  std::optional<Optimum> optimum = maximise(program);
  Allocation allocation{.feasible = optimum.has_value()};
  if (!optimum) {
    for (LinearProgram::Column& column : program.columns) column.objective = 0;
    for (Index k = 0; k < limits.size(); ++k) {
      program.columns.push_back({-1, {{first_budget + k, -1}}});
    }
    optimum = maximise(program);
  }
  if (!optimum) {
    throw BadInput("lp_solve finds no long run; the model is too badly conditioned for it");
  }

  allocation.shares.assign(optimum->columns.begin(), optimum->columns.begin() + ways.size());
  allocation.averages.costs.resize(limits.size());
  for (std::size_t i = 0; i < ways.size(); ++i) {
    allocation.averages.reward += allocation.shares[i] * ways[i].reward;
    add_scaled(allocation.averages.costs, allocation.shares[i], ways[i].costs);
  }
  for (Index k = 0; k < limits.size(); ++k) {
    allocation.prices.push_back(std::abs(optimum->prices[first_budget + k]) * long_run.reward_unit /
                                long_run.cost_units[k]);
  }
  return allocation;
}

std::uint16_t as_chance(double probability, std::span<const Detour> others) {
  double room = certain - 1;
  for (const Detour& other : others) room -= other.chance;
  return static_cast<std::uint16_t>(
      std::min(std::max(std::round(probability * certain), 1.0), room));
}

}  // namespace xieta
