#include "assess/valuation.hpp"

#include "markov/occupancy.hpp"
#include "plan/exact/closed_loop.hpp"
#include "support/probabilities.hpp"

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

/// By row of `model`, its share of the discounted time.
std::vector<double> sampled_shares(const Behaviour& behaviour, const Model& model, double discount,
                                   std::size_t steps, std::uint64_t seed) {
  return on_loop(behaviour, model, [&](const Model& plant, const Controller& controller) {
    std::vector<double> sent(plant.row_starts.size() - 1), rows;
    for (const auto& [state, node, share] :
         sampled_occupancy(plant, controller, discount, steps, seed)) {
      sent[plant.row_index(state, controller.inputs[node])] += share;
    }
    if (&plant == &model) return sent;
    for (const auto& [state, input, row] : model.all_rows()) {
      const std::size_t first = row.data() - model.branches.data();
      rows.push_back(sent[state] * mass(std::span(plant.branches).subspan(first, row.size())));
    }
    return rows;
  });
}

}  // namespace

Estimate exact_value_of(const Behaviour& behaviour, const Model& model, double discount) {
  return on_loop(behaviour, model, [&](const Model& plant, const Controller& controller) {
    const double value = controller_value(plant, controller, discount);
    if (plant.bounds.empty()) return Estimate{value, value, value, value};
    const auto [low, high] = controller_value_bounds(plant, controller, discount);
    return Estimate{value, value, low, high};
  });
}

double value_of(const Behaviour& behaviour, const Model& model, double discount,
                std::uint64_t seed) {
  const double nodes = behaviour.kind == Behaviour::by_controller ? behaviour.controller.size()
                                                                  : model.symbols.inputs.size();
  if (!needs_simulation(model) &&
      model.branches.size() * nodes / model.symbols.inputs.size() <= most_exact_branches) {
    return exact_value_of(behaviour, model, discount).value;
  }
  const std::vector<double> shares =
      sampled_shares(behaviour, model, discount, steps_for_value, seed);
  double mean = 0;
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& b : row)
      mean += shares[model.row_index(state, input)] * b.probability * b.reward;
  }
  return mean / (1 - discount);
}

std::vector<double> row_shares(const Behaviour& behaviour, const Model& model, double discount) {
  return sampled_shares(behaviour, model, discount, steps_for_shares, 0);
}

}  // namespace xieta
