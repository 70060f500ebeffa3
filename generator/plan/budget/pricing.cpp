#include "plan/budget/budget_problem.hpp"

#include <algorithm>
#include <array>

#include "domain/table_layout.hpp"
#include "plan/budget/stationary_program.hpp"

namespace xieta {
namespace {

constexpr std::array turn_rates{1.0, 1.0 / 8, 1.0 / 64, 1.0 / 512};
/// A lifetime needs this many turns for its own average to be near the long run's.
constexpr double fewest_turns = 100;
constexpr double least_share = 1e-9;
constexpr std::size_t most_weighed = 5, fewest_rounds = 3;

std::pair<Model, Task> priced(const BudgetProblem& problem, const Allocation& pricing) {
  Model model = problem.model;
  for (std::size_t b = 0; b < model.branches.size(); ++b) {
    model.branches[b].reward *= pricing.reward_weight();
    for (std::size_t k = 0; k < problem.budgets.size(); ++k) {
      model.branches[b].reward -= pricing.prices[k] * problem.budgets[k].costs[b];
    }
  }
  const double discount =
      std::max(problem.task.discount(), problem.is_cheap() ? patient_discount : 0);
  return {std::move(model), problem.task.reweighted(pricing.reward_weight(), discount)};
}

/// With k budgets up to k + 1 controllers take turns, so each gets that share of any limit on size.
DesignOptions member_options(const BudgetProblem& problem) {
  DesignOptions options = problem.options;
  options.seed = nullptr;
  if (problem.is_cheap()) options.tolerance = 0;
  const std::size_t members = problem.budgets.size() + 1;
  const std::size_t node_bytes =
      table_bytes(1, problem.model.symbols) + (sizeof(Detour::chance) + 1) * problem.budgets.size();
  const std::size_t states = std::min(options.max_states.value_or(SIZE_MAX),
                                      options.max_bytes.value_or(SIZE_MAX) / node_bytes);
  if (options.is_limited()) {
    const std::size_t share = (std::max(states, members + 1) - 1) / members;
    // Each of several is weighed against every state of the model.
    const std::size_t affordable = most_evaluated_nodes(problem.model, problem.task) / most_weighed;
    options.max_states = std::min(share, std::max<std::size_t>(affordable, problem.task.size()));
  }
  return options;
}

/// Controllers that were each designed at some prices.
struct Members {
  std::vector<Controller> controllers;
  std::vector<Allocation> pricings;
  std::vector<Averages> averages;

  void add(const Controller& controller, const Allocation& pricing,
           const LongRunEvaluator& long_run) {
    controllers.push_back(controller);
    pricings.push_back(pricing);
    averages.push_back(long_run.averages(controller));
  }
  Allocation mix(const Values& aims, const LongRunEvaluator& long_run) const {
    return allocate({}, averages, aims, long_run);
  }
};

Members find_members(const BudgetProblem& problem, const Controller& unpriced,
                     const Workers& workers) {
  Members members;
  const DesignOptions options = member_options(problem);
  const auto add_at = [&](const Allocation& pricing) {
    const auto [model, task] = priced(problem, pricing);
    members.add(design_controller(model, task, options, workers).controller, pricing,
                problem.long_run);
  };
  const Allocation free{.feasible = true, .prices = Values(problem.limits.size())};
  if (unpriced.size() <= options.max_states.value_or(SIZE_MAX)) {
    members.add(unpriced, free, problem.long_run);
  } else {
    add_at(free);
  }
  Allocation mix = members.mix(problem.limits, problem.long_run);
  for (std::size_t round = 0; round < fewest_rounds + 2 * problem.limits.size(); ++round) {
    add_at(mix);
    const double gain = mix.worth(members.averages.back()) - mix.worth(mix.averages);
    const bool was_feasible = mix.feasible;
    mix = members.mix(problem.limits, problem.long_run);
    if (was_feasible == mix.feasible && gain < problem.slight()) break;
  }
  return members;
}

}  // namespace

std::optional<BudgetedController> by_pricing(const BudgetProblem& problem,
                                             const Controller& unpriced,
                                             std::optional<BudgetedController> best,
                                             const Workers& workers) {
  const Members members = find_members(problem, unpriced, workers);
  const Allocation mix = members.mix(problem.limits, problem.long_run);
  if (!mix.feasible && !best) problem.refuse(mix.averages, "was found");

  // The simplest come first, and a later one has to be clearly better.
  const auto consider = [&](const std::optional<BudgetedController>& found) {
    if (!found || !problem.long_run.meets_budgets(found->averages) ||
        !problem.options.has_room_for(found->controller))
      return;
    if (!best || found->averages.reward > best->averages.reward + problem.slight()) best = found;
  };
  const auto is_settled = [&] {
    return best && best->averages.reward > mix.averages.reward - problem.slight();
  };
  for (std::size_t i = 0; i < members.controllers.size(); ++i) {
    consider(
        BudgetedController{members.controllers[i], members.controllers[i], members.averages[i]});
  }
  if (is_settled()) return best;

  // A member that no mix gives a turn is never weighed.
  std::vector<std::optional<EvaluatedPlan>> plans(members.controllers.size());
  const Pomdp pomdp(problem.model, problem.task);
  for (const double rate : turn_rates) {
    if (rate < 1 && rate * problem.lifetime < fewest_turns) break;
    consider(adjusted(problem, [&](const Values& aims) {
      const Values shares = members.mix(aims, problem.long_run).shares;
      std::vector<Turn> turns;
      for (std::size_t i = 0; i < shares.size(); ++i) {
        if (shares[i] < least_share) continue;
        if (!plans[i]) {
          const auto [model, task] = priced(problem, members.pricings[i]);
          plans[i] = in_every_mode(Pomdp(model, task), members.controllers[i]);
        }
        turns.push_back({*plans[i], shares[i]});
      }
      return taking_turns(turns, rate, pomdp);
    }));
    if (is_settled()) break;
  }
  return best;
}

}  // namespace xieta
