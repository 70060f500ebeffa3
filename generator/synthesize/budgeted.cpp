#include "synthesize/budgeted.hpp"

#include <fmt/format.h>

#include <cmath>
#include <functional>

#include "domain/error.hpp"
#include "domain/table_layout.hpp"
#include "solve/budget/stationary_program.hpp"
#include "solve/budget/time_sharing.hpp"
#include "solve/closed_loop.hpp"
#include "solve/compact.hpp"

namespace xieta {
namespace {

constexpr int most_adjustments = 8;
/// As a share of the largest reward: a gain that is not worth another search, or longer turns.
constexpr double slight = 1e-3;
constexpr std::array turn_rates{1.0, 1.0 / 8, 1.0 / 64, 1.0 / 512};

struct Trial {
  Controller unminimized;
  Controller controller;
  Averages averages;
};

class Search {
 public:
  Search(const Model& model, const Task& task, const std::vector<Budget>& budgets,
         const DesignOptions& options, const Workers& workers)
      : ledger(model, task, budgets),
        model_(model),
        task_(task),
        budgets_(budgets),
        options_(options),
        workers_(workers) {
    for (const Budget& budget : budgets) limits_.push_back(budget.limit);
  }

  /// The linear program comes first. Taking turns is for a hidden model, a limit on size, or an
  /// optimum that lies in several recurrent classes.
  Trial best_trial(const Design& unpriced) const {
    if (!suits_program()) return required(by_pricing(unpriced, std::nullopt));
    const Allocation bound = best_occupation(ledger, limits_);
    if (!bound.feasible) refuse(bound.averages, is_cheap() ? "can be had" : "was found");
    const std::optional<Trial> direct = adjusted([&](const Values& aims) {
      const Allocation allocation = aims == limits_ ? bound : best_occupation(ledger, aims);
      return occupying_controller(model_, task_, ledger, allocation.shares);
    });
    const bool attains =
        direct && direct->averages.reward > bound.averages.reward - slight * ledger.reward_unit;
    return required(attains || !offers_inputs_everywhere(model_) ? direct
                                                                 : by_pricing(unpriced, direct));
  }

  const Ledger ledger;

 private:
  /// Column generation: each controller is designed for the prices that the best mix of the earlier
  /// ones puts on the costs. Then they take turns. The result is `best` unless they beat it.
  std::optional<Trial> by_pricing(const Design& unpriced, std::optional<Trial> best) const {
    std::vector<Controller> found{unpriced.controller};
    std::vector<Averages> ways{ledger.averages(unpriced.controller)};
    const auto share = [&](const Values& aims) { return allocate({}, ways, aims, ledger); };
    Allocation mix = share(limits_);
    std::vector<Allocation> pricings{{.feasible = true, .prices = Values(limits_.size())}};
    for (std::size_t round = 0; round < 3 + 2 * limits_.size(); ++round) {
      const auto [model, task] = priced(pricings.emplace_back(mix));
      found.push_back(design_controller(model, task, member_options(), workers_).controller);
      ways.push_back(ledger.averages(found.back()));
      const double gain = mix.worth(ways.back()) - mix.worth(mix.averages);
      const bool was_feasible = mix.feasible;
      mix = share(limits_);
      if (was_feasible == mix.feasible && gain < slight * ledger.reward_unit) break;
    }
    if (!mix.feasible && !best) refuse(mix.averages, "was found");

    std::vector<Repertoire> repertoires;
    for (std::size_t i = 0; i < found.size(); ++i) {
      const auto [model, task] = priced(pricings[i]);
      repertoires.emplace_back(Dynamics(model, task), found[i]);
    }
    const Dynamics dynamics(model_, task_);
    // The simplest come first, and a later one has to be clearly better.
    const auto consider = [&](const std::optional<Trial>& trial) {
      if (!trial || !is_acceptable(*trial)) return;
      if (!best || trial->averages.reward > best->averages.reward + slight * ledger.reward_unit) {
        best = trial;
      }
    };
    for (std::size_t i = 0; i < found.size(); ++i) consider(Trial{found[i], found[i], ways[i]});
    for (const double rate : turn_rates) {
      if (best && best->averages.reward > mix.averages.reward - slight * ledger.reward_unit) break;
      consider(adjusted([&](const Values& aims) {
        return taking_turns(repertoires, share(aims).shares, rate, dynamics);
      }));
    }
    return best;
  }

  Trial required(const std::optional<Trial>& trial) const {
    if (trial) return *trial;
    throw UnmetRequirement(
        "{}: no controller was found that keeps the budgets on every course that the plant can "
        "take, and fits any limit on size; loosen one",
        budgets_.front().name);
  }

  bool suits_program() const { return is_tracked(model_) && !options_.open_loop; }
  bool is_cheap() const { return suits_program() && is_small_program(ledger); }

  bool is_acceptable(const Trial& trial) const {
    return ledger.meets_budgets(trial.averages) &&
           trial.controller.size() <= options_.max_states.value_or(SIZE_MAX) &&
           table_bytes(trial.controller) <= options_.max_bytes.value_or(SIZE_MAX);
  }

  /// Rounded chances and changes of turn make a controller spend other than it aims to. This moves
  /// the aims, by secants, until the exact costs lie just within the limits.
  std::optional<Trial> adjusted(const std::function<Controller(const Values& aims)>& build) const {
    std::optional<Trial> best;
    Values aims = limits_, last_aims, last_costs;
    double margin = 1e-5;
    for (int round = 0; round < most_adjustments; ++round) {
      Trial trial{build(aims)};
      trial.controller = compacted(trial.unminimized);
      trial.averages = ledger.averages(trial.controller);
      const Values costs = trial.averages.costs;
      const bool within = ledger.meets_budgets(trial.averages);
      if (is_acceptable(trial) && (!best || trial.averages.reward > best->averages.reward)) {
        best = std::move(trial);
      }
      if (!within) margin *= 2;
      bool tight = false;
      Values next = aims;
      for (std::size_t k = 0; k < aims.size(); ++k) {
        const double room = limits_[k] - costs[k], spare = margin * ledger.cost_units[k];
        const bool moved = round > 0 && aims[k] != last_aims[k];
        const double slope = moved ? (costs[k] - last_costs[k]) / (aims[k] - last_aims[k]) : 1;
        next[k] += (room - spare) / std::clamp(slope, 0.2, 20.0);
        tight = tight || room < 5 * spare;
      }
      if (within && (tight || costs == last_costs)) break;
      last_aims = std::exchange(aims, next);
      last_costs = costs;
    }
    return best;
  }

  std::pair<Model, Task> priced(const Allocation& pricing) const {
    Model model = model_;
    for (std::size_t b = 0; b < model.branches.size(); ++b) {
      model.branches[b].reward *= pricing.reward_weight();
      for (std::size_t k = 0; k < budgets_.size(); ++k) {
        model.branches[b].reward -= pricing.prices[k] * budgets_[k].costs[b];
      }
    }
    const double discount = std::max(task_.discount(), is_cheap() ? patient_discount : 0);
    return {std::move(model), reweighted(task_, model_.symbols, pricing.reward_weight(), discount)};
  }

  /// Leaves room within the limits on size for as many as may take turns, and for their detours.
  DesignOptions member_options() const {
    DesignOptions options = options_;
    if (is_cheap()) options.tolerance = 0;
    const std::size_t members = budgets_.size() + 1;
    const std::size_t node_bytes = table_bytes(1, model_.symbols) + 3 * budgets_.size();
    const std::size_t states = std::min(options.max_states.value_or(SIZE_MAX),
                                        options.max_bytes.value_or(SIZE_MAX) / node_bytes);
    if (options.max_states || options.max_bytes) {
      options.max_states = (std::max(states, members + 1) - 1) / members;
    }
    return options;
  }

  [[noreturn]] void refuse(const Averages& least, std::string_view how) const {
    std::vector<std::string> figures;
    for (std::size_t k = 0; k < budgets_.size(); ++k) {
      figures.push_back(fmt::format("{:.6g} a step where {} allows {}", least.costs[k],
                                    budgets_[k].name, limits_[k]));
    }
    throw UnmetRequirement("over budget: the best that {} spends {}; raise 'at_most'", how,
                           fmt::join(figures, ", and "));
  }

  const Model& model_;
  const Task& task_;
  const std::vector<Budget>& budgets_;
  const DesignOptions& options_;
  const Workers& workers_;
  Values limits_;
};

}  // namespace

BudgetedDesign design_within_budgets(const Model& model, const Task& task,
                                     const std::vector<Budget>& budgets,
                                     const DesignOptions& options, const Workers& workers) {
  if (budgets.empty()) return {design_controller(model, task, options, workers)};
  if (options.robust || options.confidence || !model.bounds.empty()) {
    throw BadInput(
        "{}: a budget cannot be combined with --robust, --confidence or intervals; drop one",
        budgets.front().name);
  }
  const Search search(model, task, budgets, options, workers);
  const Design unpriced = design_controller(model, task, options, workers);
  const Averages spent = search.ledger.averages(unpriced.controller);
  if (search.ledger.meets_budgets(spent)) return {unpriced, spent};

  const Trial trial = search.best_trial(unpriced);
  const Model& product = search.ledger.product;
  Design design;
  design.controller = trial.controller;
  design.unminimized = trial.unminimized;
  design.value = controller_value(product, design.controller, task.discount());
  design.open_loop = design.controller.is_randomised() ? options.open_loop
                                                       : is_open_loop(product, design.controller);
  design.sizes = {{design.controller.size(), design.value}};
  return {design, trial.averages};
}

}  // namespace xieta
