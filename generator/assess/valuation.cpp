#include "assess/valuation.hpp"

#include <numeric>

#include "markov/occupancy.hpp"
#include "plan/exact/closed_loop.hpp"

namespace xieta {
namespace {

constexpr double most_exact_branches = 1'500'000;

constexpr std::size_t steps_for_value = 500'000, steps_for_shares = 100'000;

/// Keeps a state without evidence from having no input to draw.
constexpr double least_odds = 1e-6;

double odds_of(const Behaviour& behaviour, const Model& model, State state, Input input) {
  return least_odds + (behaviour.kind == Behaviour::by_odds ? behaviour.odds[input]
                                                            : evidence_of(model.row(state, input)));
}

auto on_loop(const Behaviour& behaviour, const Model& model, const auto& measure) {
  if (behaviour.kind == Behaviour::by_controller) return measure(model, behaviour.controller);
  const auto [drawn, sender] = with_drawn_inputs(
      model, [&](State state, Input input) { return odds_of(behaviour, model, state, input); });
  return measure(drawn, sender);
}

/// By branch, its share of the discounted time.
std::vector<double> branch_shares(const Model& model, const Controller& controller, double discount,
                                  std::size_t steps, std::uint64_t seed) {
  std::vector<double> rows(model.row_starts.size() - 1), shares;
  for (const auto& [state, node, share] :
       sampled_occupancy(model, controller, discount, steps, seed)) {
    rows[model.row_index(state, controller.inputs[node])] += share;
  }
  for (std::size_t row = 0; row < rows.size(); ++row) {
    while (shares.size() < model.row_starts[row + 1]) {
      shares.push_back(rows[row] * model.branches[shares.size()].probability);
    }
  }
  return shares;
}

}  // namespace

double exact_value_of(const Behaviour& behaviour, const Model& model, double discount) {
  return on_loop(behaviour, model, [&](const Model& plant, const Controller& controller) {
    return controller_value(plant, controller, discount);
  });
}

double value_of(const Behaviour& behaviour, const Model& model, double discount,
                std::uint64_t seed) {
  return on_loop(behaviour, model, [&](const Model& plant, const Controller& controller) {
    const double branches = 1.0 * plant.branches.size() / plant.symbols.inputs.size();
    if (!needs_simulation(plant) && branches * controller.size() <= most_exact_branches) {
      return controller_value(plant, controller, discount);
    }
    const std::vector<double> shares =
        branch_shares(plant, controller, discount, steps_for_value, seed);
    double mean = 0;
    for (std::size_t b = 0; b < shares.size(); ++b) mean += shares[b] * plant.branches[b].reward;
    return mean / (1 - discount);
  });
}

Interval bounds_on(const Behaviour& behaviour, const Model& model, double discount) {
  return on_loop(behaviour, model, [&](const Model& plant, const Controller& controller) {
    return controller_value_bounds(plant, controller, discount);
  });
}

std::vector<double> row_shares(const Behaviour& behaviour, const Model& model, double discount) {
  const std::vector<double> shares =
      on_loop(behaviour, model, [&](const Model& plant, const Controller& controller) {
        return branch_shares(plant, controller, discount, steps_for_shares, 0);
      });
  std::vector<double> rows(model.row_starts.size() - 1);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    rows[row] = std::reduce(shares.begin() + model.row_starts[row],
                            shares.begin() + model.row_starts[row + 1]);
  }
  return rows;
}

}  // namespace xieta
