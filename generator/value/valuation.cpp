#include "value/valuation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "markov/discounted.hpp"
#include "markov/loop.hpp"
#include "markov/simulation.hpp"
#include "support/matrix.hpp"
#include "support/random.hpp"

namespace xieta {
namespace {

constexpr double most_exact_branches = 1'500'000;
constexpr std::size_t steps_for_value = 500'000, steps_for_uses = 100'000;
/// A simulation starts afresh at least this often, or it would meet too few of a mixture's parts.
constexpr double longest_simulated = 2'000;
/// Keeps a state without evidence from having no input to draw.
constexpr double least_odds = 1e-6;
/// The error allowed in a total, as a share of its range. Rounding grows with the horizon.
constexpr double precision = 1e-10, precision_a_step = 1e-13;

bool is_slow_to_solve(const Behaviour& behaviour, const Model& model) {
  const double inputs = model.symbols.inputs.size();
  const double nodes =
      behaviour.kind == Behaviour::by_controller ? behaviour.controller.size() : inputs;
  return needs_simulation(model) || model.branches.size() * nodes / inputs > most_exact_branches;
}

}  // namespace

Behaviour random_behaviour(const Symbols& symbols) {
  return {.kind = Behaviour::by_odds, .odds = std::vector(symbols.inputs.size(), 1.0)};
}

Valuation::Valuation(const Behaviour& behaviour, const PricedModel& paying,
                     std::optional<std::uint64_t> seed)
    : behaviour_(behaviour), paying_(paying), seed_(seed.value_or(0)) {
  const Model& model = paying.model;
  if (behaviour.kind != Behaviour::by_controller) {
    drawn_ = with_drawn_inputs(model, [&](State state, Input input) {
      return least_odds + (behaviour.kind == Behaviour::by_odds
                               ? behaviour.odds[input]
                               : evidence_of(model.row(state, input)));
    });
  }
  if (seed && is_slow_to_solve(behaviour, model)) return;

  Loop loop = close_loop(plant(), controller(), 0, Reading::probabilities);
  for (const Loop::Pair pair : loop.pairs) {
    for_each_branch(plant(), controller(), pair, [&](Node, const Branch& branch, double chance) {
      if (chance > 0) sources_.push_back(plant().place(branch));
    });
  }
  Game& game = loop_.emplace(std::move(loop.game));
  if (paying.ends.empty()) return;
  const Index ended = game.size();
  for (std::size_t b = 0; b < sources_.size(); ++b) {
    if (paying.ends[sources_[b]] > 0) game.next[b] = ended;
  }
  game.add_branch(ended, 1.0, 0);
  game.end_row();
  game.end_state(0);
}

// The steps after the opening are one discounted problem, and the opening is added to it backwards.
Values Valuation::totals(std::span<const double> amounts, const Lifetime& lifetime) const {
  const std::size_t starts = paying_.model.start.size();
  if (!loop_) {
    const Values uses = sampled_uses(lifetime, steps_for_value);
    return Values(starts, std::inner_product(uses.begin(), uses.end(), amounts.begin(), 0.0));
  }
  if (lifetime.is_settled) {
    Values settled = totals(amounts, {{}, lifetime.later});
    add_scaled(settled, -1.0, totals(amounts, {{}, lifetime.sooner()}));
    return settled;
  }
  Game game = *loop_;
  std::ranges::fill(game.discount, lifetime.later);
  for (Index pair = 0; pair < game.size(); ++pair) {
    game.reward[pair] = 0;
    for (Index b = game.first_branch[pair]; b < game.first_branch[pair + 1]; ++b) {
      if (b < sources_.size()) game.reward[pair] += game.low[b] * amounts[sources_[b]];
    }
  }
  const auto [least, most] = std::ranges::minmax(std::span(game.reward).first(game.size()));
  const double horizon = 1 / (1 - lifetime.later);
  const double allowed = std::max(precision, precision_a_step * horizon) * horizon * (most - least);
  Values values = solve_discounted(game, {allowed, 1}).values;
  for (std::size_t step = lifetime.opening.size(); step-- > 0;) {
    const Values later = values;
    for (Index pair = 0; pair < game.size(); ++pair) {
      const Index first = game.first_branch[pair];
      values[pair] = game.reward[pair] +
                     lifetime.opening[step] * weighted_sum(&game.low[first], &game.next[first],
                                                           game.width(pair), later.data());
    }
  }
  values.resize(starts);
  return values;
}

Values Valuation::units(const Measure& measure) const {
  const Model& model = paying_.model;
  if (measure.unit == Measure::time) return totals(paying_.durations, measure.lifetime);
  if (measure.unit == Measure::step && !paying_.ends.empty()) {
    return totals(Values(model.branches.size(), 1), measure.lifetime);
  }
  return Values(model.start.size(), measure.unit == Measure::step ? measure.lifetime.mean() : 1);
}

double Valuation::of(std::span<const double> amounts, const Measure& measure) const {
  return from_start(paying_.model, totals(amounts, measure.lifetime)) /
         from_start(paying_.model, units(measure));
}

Interval Valuation::reward_bounds(double discount) const {
  return value_bounds(plant(), controller(), discount);
}

Values Valuation::sampled_uses(const Lifetime& lifetime, std::size_t steps) const {
  Random random(~seed_);
  std::size_t age = 0;
  double episodes = 1;
  const auto is_last = [&](const SimulatedStep& step) {
    const bool ends = !paying_.ends.empty() && paying_.ends[plant().place(step.taken)] > 0;
    const double goes_on = lifetime.goes_on(age++);
    const bool last = ends || random.unit() >= (age > lifetime.opening.size()
                                                    ? std::min(goes_on, 1 - 1 / longest_simulated)
                                                    : goes_on);
    if (last) std::tie(age, episodes) = std::pair(0, episodes + 1);
    return last;
  };
  Values visits(plant().row_starts.size() - 1);
  simulate(plant(), {steps, 0, seed_, &controller(), is_last}, [&](const SimulatedStep& step) {
    const double weight = lifetime.is_settled ? -std::expm1(age / -longest_simulated) : 1;
    visits[plant().row_index(step.state, step.input)] += weight;
  });

  // Each branch gets its expected share of a visit, which is less noisy than counting it.
  const double scale = paying_.ends.empty()
                           ? lifetime.mean() / std::reduce(visits.begin(), visits.end())
                           : 1 / episodes;
  Values uses;
  for (const auto& [state, input, row] : plant().all_rows()) {
    for (const Branch& branch : row) {
      uses.push_back(scale * visits[plant().row_index(state, input)] * branch.probability);
    }
  }
  return uses;
}

Values Valuation::row_uses(const Measure& measure) const {
  const Model& model = paying_.model;
  const Values uses = sampled_uses(measure.lifetime, steps_for_uses);
  double unit = measure.unit == Measure::step ? std::reduce(uses.begin(), uses.end()) : 1;
  if (measure.unit == Measure::time) {
    unit = std::inner_product(uses.begin(), uses.end(), paying_.durations.begin(), 0.0);
  }
  Values rows(model.row_starts.size() - 1);
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& b : row) rows[model.row_index(state, input)] += uses[model.place(b)] / unit;
  }
  return rows;
}

}  // namespace xieta
