#include "plan/plan.hpp"

#include <stdexcept>

#include "domain/error.hpp"
#include "domain/table_layout.hpp"
#include "markov/loop.hpp"
#include "plan/budget/budgeted.hpp"
#include "plan/exact/confidence.hpp"
#include "plan/expected_rewards.hpp"
#include "plan/minimize.hpp"
#include "plan/redirect.hpp"
#include "value/replicates.hpp"
#include "value/spending.hpp"

namespace xieta {
namespace {

bool needs_tracked_model(const DesignOptions& options) {
  return options.robust || options.confidence || options.solver == Solver::lp;
}

/// Overrides take room of their own, so under a limit the controller is shrunk until both fit.
Design overridable_design(const Model& model, const Task& task, const Budgets& budgets,
                          const Problem& problem, const DesignOptions& options,
                          const Workers& workers) {
  const bool may_grow = !options.is_limited() && !options.robust && !options.confidence &&
                        !options.open_loop && budgets.stated.empty();
  for (DesignOptions tighter = options;;) {
    const Design plain = design_within_budgets(model, task, budgets, tighter, workers);
    Design design = with_overrides(plain, model, task, problem.prohibitions, may_grow);
    const std::size_t states = design.controller.size(), bytes = table_bytes(design.controller);
    const double room = std::min(1.0 * options.max_states.value_or(states) / states,
                                 1.0 * options.max_bytes.value_or(bytes) / bytes);
    if (room >= 1) return design;
    if (plain.controller.size() == 1) {
      throw UnmetRequirement(
          "with overrides the smallest controller has {} states and takes {} bytes; raise the "
          "limit",
          states, bytes);
    }
    tighter.max_states = std::max<std::size_t>(room * plain.controller.size(), 1);
  }
}

Design design_on(const Model& model, const Task& stated, const Budgets& budgets,
                 const Problem& problem, const DesignOptions& options, const Workers& workers) {
  const double level = reward_level(model, stated);
  const Task task = stated.lowered(level);
  Design design = options.overrides
                      ? overridable_design(model, task, budgets, problem, options, workers)
                      : design_within_budgets(model, task, budgets, options, workers);
  design.raise_values(level / (1 - task.discount()));
  return design;
}

/// A limit on cost / time is one on cost - limit × time, which is an amount a step like any other.
/// It is scaled to read about as the ratio does.
std::vector<Budget> budgets_a_step(const PricedModel& plant) {
  std::vector<Budget> budgets = plant.budgets;
  if (plant.durations.empty()) return budgets;
  double usual = 0;
  for (const Branch& branch : plant.model.branches) {
    usual += branch.evidence * plant.durations[plant.model.place(branch)];
  }
  usual /= evidence_of(plant.model.branches);
  for (auto& [name, limit, costs] : budgets) {
    for (std::size_t b = 0; b < costs.size(); ++b) {
      costs[b] = limit + (costs[b] - limit * plant.durations[b]) / usual;
    }
  }
  return budgets;
}

/// Dinkelbach's method. The most reward for each unit of time is the ρ at which the best controller
/// for reward - ρ × time earns 0. So each controller's ratio is the price for the next. Episodes
/// are a unit in the same way, each of which costs what a fresh one is worth.
Proposal by_ratio(const PricedModel& plant, const Measure& measure, const Problem& problem,
                  const std::function<Design(const Model&)>& design_for) {
  constexpr int most_rounds = 6;
  constexpr double settled = 0.005;  // of the gain over random inputs
  const PricedModel paying = with_task(plant, problem.pay);
  // An ending saves nothing where the episode would have stopped anyway.
  const double deferral = measure.unit == Measure::time ? 1 : 1 - 1 / measure.lifetime.mean();
  const Behaviour random = random_behaviour(problem.symbols);
  const double first = Valuation(random, paying, 0).reward(measure);
  std::optional<Proposal> best;
  double ratio = first;
  for (int round = 0; round < most_rounds; ++round) {
    Proposal next{.model = at_price(plant, deferral * ratio), .price = deferral * ratio};
    next.design = design_for(next.model);
    const Behaviour behaviour{.controller = next.design.controller};
    const double gain = Valuation(behaviour, paying, 0).reward(measure) - ratio;
    if (best && gain <= 0) break;
    best = std::move(next);
    ratio += gain;
    if (std::abs(gain) <= settled * std::abs(ratio - first)) break;
  }
  return std::move(best).value();
}

void check_combination(const PricedModel& plant, const Problem& problem,
                       const DesignOptions& options) {
  if (!plant.durations.empty() && (options.robust || options.confidence)) {
    throw BadInput("a 'duration' cannot be combined with --robust or --confidence; drop one");
  }
  if (problem.ends && (options.confidence || !plant.model.bounds.empty())) {
    throw BadInput(
        "an [[end]] cannot be combined with --robust, --confidence or intervals; drop one");
  }
}

Budgets budgets_on(const PricedModel& plant, const Ensemble& ensemble, const Problem& problem,
                   const Workers& workers) {
  Budgets budgets{budgets_a_step(plant.ends.empty() ? plant : with_restarts(plant))};
  budgets.are_ratios = !plant.durations.empty();
  if (const auto& lifetime = ensemble.origin.lifetime) {
    budgets.lifetime = std::min(lifetime->mean(), 2 * long_run_lifetime().mean());
  }
  if (basis_of(ensemble) == Basis::model && plant.ends.empty()) return budgets;
  budgets.upper_ends = [&](const Controller& controller) {
    Values ends;
    for (const Spending& spending : spending_of(controller, ensemble, problem, workers)) {
      ends.push_back(spending.upper_end());
    }
    return ends;
  };
  return budgets;
}

/// The baseline, if it may be emitted and does better than the design by the measure aimed at.
std::optional<Design> better_baseline(const Proposal& proposal, const PricedModel& plant,
                                      const Measure& aim, const Ensemble& ensemble,
                                      const Problem& problem, const DesignOptions& options,
                                      const Workers& workers) {
  constexpr double tie = 1e-9;
  if (!options.seed || options.confidence || !plant.model.bounds.empty()) return std::nullopt;
  const Behaviour given{.controller = compacted(*options.seed)},
      own{.controller = proposal.design.controller};
  if (!options.has_room_for(given.controller)) return std::nullopt;
  const PricedModel paying = with_task(plant, problem.pay);
  const double earned = Valuation(own, paying).reward(aim);
  if (Valuation(given, paying).reward(aim) <= earned + tie * std::abs(earned)) return std::nullopt;
  const std::vector<Spending> spending = spending_of(given.controller, ensemble, problem, workers);
  for (std::size_t k = 0; k < spending.size(); ++k) {
    if (spending[k].upper_end() > problem.budgets[k].limit) return std::nullopt;
  }
  Design design = design_of(given.controller, *options.seed,
                            with_task(proposal.model, problem.task), problem.task.discount());
  design.bound = proposal.design.bound;
  design.closed_loop_value = proposal.design.closed_loop_value;
  if (options.overrides)
    design = with_overrides(design, proposal.model, problem.task, problem.prohibitions, false);
  const bool fits =
      options.has_room_for(design.controller) && (design.open_loop || !options.open_loop);
  return fits ? std::optional(design) : std::nullopt;
}

/// Planning changed the model, so the design's figures are found again on the model as it was
/// fitted.
void restate(Design& design, const Ensemble& ensemble, const Problem& problem,
             const DesignOptions& options) {
  const double discount = problem.task.discount();
  const PricedModel fitted = priced(ensemble.components, ensemble, problem);
  const PricedModel paying = with_task(fitted, problem.pay),
                    bound = with_task(fitted, problem.task);
  const Behaviour behaviour{.controller = design.controller};
  design.raise_values(Valuation(behaviour, paying).reward(discounted(problem)) - design.value);
  design.bound = std::max(design.value,
                          bound_for(with_final_states(bound.model, bound.ends), discount, options));
  if (!design.bounds) return;
  const Model widened =
      with_task(with_confidence(fitted.model, options.confidence.value()), problem.pay);
  design.bounds = value_bounds(with_final_states(widened, ensemble), design.controller, discount);
}

}  // namespace

Proposal plan(const Ensemble& ensemble, const Problem& problem, DesignOptions options,
              const Workers& workers) {
  PricedModel plant = priced(ensemble.components, ensemble, problem);
  check_combination(plant, problem, options);
  const bool moves = ensemble.origin.move_chance > 0 && !needs_tracked_model(options);
  const bool has_ratio = !plant.durations.empty() || !plant.ends.empty();
  if (moves) plant = with_moves(plant, ensemble.origin.move_chance);
  if (problem.baseline && !first_broken(*problem.baseline, problem.prohibitions))
    options.seed = &*problem.baseline;

  const Budgets budgets = budgets_on(plant, ensemble, problem, workers);
  const Measure rate = reward_rate(ensemble, problem);
  Task task = problem.task;
  if (rate.unit == Measure::episode) {  // no plan should look further ahead than episodes last
    task =
        task.reweighted(1, std::min(task.discount(), 1 - 1 / std::max(rate.lifetime.mean(), 2.0)));
  }
  const auto design_for = [&](const Model& model) {
    return design_on(model, task, budgets, problem, options, workers);
  };
  Proposal proposal = has_ratio ? by_ratio(plant, rate, problem, design_for)
                                : Proposal{plant.model, design_for(plant.model)};

  const Measure aim = has_ratio || !budgets.stated.empty() ? rate : discounted(problem);
  if (auto baseline = better_baseline(proposal, plant, aim, ensemble, problem, options, workers))
    proposal.design = std::move(*baseline);
  if (const Prohibition* rule = first_broken(proposal.design.controller, problem.prohibitions)) {
    throw std::logic_error("the controller breaks the rule at " + rule->name);
  }
  if (moves || has_ratio) restate(proposal.design, ensemble, problem, options);
  return proposal;
}

}  // namespace xieta
