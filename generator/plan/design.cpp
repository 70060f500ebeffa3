#include "plan/design.hpp"

#include <algorithm>

#include "domain/error.hpp"
#include "domain/table_layout.hpp"
#include "markov/loop.hpp"
#include "plan/bound/upper_bound.hpp"
#include "plan/exact/closed_loop.hpp"
#include "plan/exact/confidence.hpp"
#include "plan/minimize.hpp"
#include "plan/open_loop.hpp"
#include "plan/pessimism.hpp"
#include "plan/size_frontier.hpp"

namespace xieta {
namespace {

constexpr std::size_t no_limit = 1U << 30U;
/// A search ends this near the bound, as a share of the gain over random inputs.
constexpr double close_to_bound = 0.005;

std::size_t size_limit(const DesignOptions& options, const Symbols& symbols) {
  std::size_t limit = 0;
  for (std::size_t bit = no_limit; bit > 0; bit /= 2) {
    const std::size_t size = limit + bit;
    if (size <= options.max_states.value_or(no_limit) &&
        (!options.max_bytes || table_bytes(size, symbols) <= *options.max_bytes)) {
      limit = size;
    }
  }
  return limit;
}

/// A learned model's own errors outweigh what a long search would add, so it gets one only under a
/// limit on size, where there is more to find, or if that is asked for.
double further_effort(const Model& model, const DesignOptions& options) {
  constexpr double share_if_learned = 0.3;
  if (!is_learned(model)) return options.effort;
  const bool is_wanted = options.is_limited() || options.effort > 1;
  return is_wanted ? share_if_learned * options.effort : 0;
}

SizeFrontier tracked_frontier(const Model& model, const Task& task, const Model& product,
                              const DesignOptions& options, const SearchPlan& search,
                              const Workers& workers) {
  const std::size_t limit = search.limit.value_or(SIZE_MAX);
  const bool robust = !model.bounds.empty();
  const Controller best =
      tracking_controller(model, task, optimal_policy(product, task.discount(), options.solver));
  const std::size_t size = minimized(best).size();
  if (size <= limit && (options.tolerance == 0 || robust || !offers_inputs_everywhere(model))) {
    return {{best, size}};
  }
  require_inputs_everywhere(model);
  return compress_tracked(best, model, task, product, {limit, options.most_pairs}, search.effort,
                          workers);
}

/// `product` is with_task() of the two, if that is at hand.
SizeFrontier build_frontier(const Model& model, const Task& task, const Model* product,
                            const DesignOptions& options, const SearchPlan& search,
                            const Workers& workers) {
  if (options.open_loop) {
    if (!model.bounds.empty()) throw BadInput("--open-loop needs probabilities, not intervals");
    const OpenLoopProblem blind = without_outputs(model, task);
    SizeFrontier frontier =
        search_frontier(blind.model, blind.task, {search.effort, search.limit}, workers);
    for (SizedController& entry : frontier)
      entry.controller = ignoring_outputs(entry.controller, model.symbols);
    return frontier;
  }
  if (is_tracked(model)) {
    return product
               ? tracked_frontier(model, task, *product, options, search, workers)
               : tracked_frontier(model, task, with_task(model, task), options, search, workers);
  }
  if (!model.bounds.empty() || options.solver == Solver::lp) {
    throw BadInput("{} a tracked model: one start, and outputs that name the next state",
                   model.bounds.empty() ? "--solver lp needs" : "intervals need");
  }
  return search_frontier(model, task, search, workers);
}

/// Among those within `allowed_loss` of the best, it maximises value - price × states. At this
/// price only a table that sheds a hundred states may give up all of that loss.
const SizedController& smallest_good_enough(std::span<const SizedController> frontier,
                                            double allowed_loss) {
  constexpr double states_per_allowed_loss = 100;
  const auto first = std::ranges::find_if(frontier, [&](const SizedController& entry) {
    return entry.value >= frontier.back().value - allowed_loss;
  });
  return *std::ranges::max_element(first, frontier.end(), {}, [&](const SizedController& entry) {
    return entry.value - allowed_loss / states_per_allowed_loss * entry.size;
  });
}

const SizedController& choose(const SizeFrontier& frontier, const Symbols& symbols,
                              const std::optional<ExpectedRewards>& rewards,
                              const DesignOptions& options, std::size_t limit) {
  const std::span fitting(frontier.begin(),
                          std::ranges::upper_bound(frontier, limit, {}, &SizedController::size));
  if (fitting.empty()) {
    throw UnmetRequirement(
        "the smallest controller found has {} states and takes {} bytes; raise the limit",
        frontier.front().size, table_bytes(frontier.front().size, symbols));
  }
  if (fitting.size() == 1) return fitting.front();
  // A limit asks for the best within it.
  const double tolerance = limit < frontier.back().size ? 0 : options.tolerance;
  return smallest_good_enough(fitting, tolerance * rewards.value().gain(frontier.back().value));
}

/// Of the chosen entry, the largest, and others about half as large again each time. `is_its_own`
/// says that the frontier was made for this very product.
std::vector<Design::Size> exact_values(const SizeFrontier& frontier, const SizedController& chosen,
                                       const Model& product, bool is_its_own, double discount,
                                       const Workers& workers) {
  constexpr double growth = 1.5;
  std::vector<const SizedController*> listed;
  for (const SizedController& entry : frontier) {
    if (listed.empty() || entry.size >= growth * listed.back()->size || &entry == &chosen ||
        &entry == &frontier.back()) {
      listed.push_back(&entry);
    }
  }
  return workers.map("valuing controllers", listed.size(), [&](std::size_t i) {
    const SizedController& entry = *listed[i];
    return Design::Size{entry.size,
                        is_its_own && entry.is_exact
                            ? entry.value
                            : controller_value(product, minimized(entry.controller), discount)};
  });
}

}  // namespace

void Design::raise_values(double amount) {
  value += amount;
  bound += amount;
  for (Size& size : sizes) size.value += amount;
  if (bounds) bounds = {bounds->low + amount, bounds->high + amount};
  if (closed_loop_value) *closed_loop_value += amount;
}

Design design_of(Controller controller, Controller unminimized, const Model& paying,
                 double discount) {
  Design design{std::move(controller), std::move(unminimized)};
  design.value = controller_value(paying, design.controller, discount);
  design.open_loop = !design.controller.is_randomised() && is_open_loop(paying, design.controller);
  design.sizes = {{design.controller.size(), design.value}};
  return design;
}

bool DesignOptions::has_room_for(const Controller& controller) const {
  return controller.size() <= max_states.value_or(SIZE_MAX) &&
         table_bytes(controller) <= max_bytes.value_or(SIZE_MAX);
}

double bound_for(const Model& paying, double discount, const DesignOptions& options) {
  constexpr double least_work = 4e7, share_of_effort = 0.03;
  return upper_bound_on(
      paying, discount,
      least_work + share_of_effort * work_of_effort * further_effort(paying, options));
}

Design design_controller(const Model& model, const Task& task, const DesignOptions& options,
                         const Workers& workers) {
  std::optional<Model> widened;
  if (model.bounds.empty() && options.confidence) {
    widened = with_confidence(model, *options.confidence);
  }
  const Model& bounded = widened ? *widened : model;
  const std::size_t limit = size_limit(options, model.symbols);
  const Model product = with_task(model, task);
  std::optional<ExpectedRewards> rewards;  // without them only the optimum is designed
  if (offers_inputs_everywhere(model)) rewards.emplace(model, task);
  std::optional<Model> charged;
  if (options.cautious && !options.robust && rewards) {
    charged = with_pessimism(model, task, product, *rewards);
  }
  const Model& planned = options.robust ? bounded : charged ? *charged : model;
  // A tracked model's frontier ends in the optimum, if it was made for the model itself.
  const bool finds_bound =
      is_tracked(model) && &planned == &model && model.bounds.empty() && !options.open_loop;
  Design design;
  SearchPlan search{.effort = further_effort(model, options), .seed = options.seed};
  if (options.is_limited()) search.limit = limit;
  if (!finds_bound) design.bound = bound_for(product, task.discount(), options);
  if (!finds_bound && rewards)
    search.enough =
        design.bound - close_to_bound * rewards->gain(design.bound) / std::max(options.effort, 1.0);
  const SizeFrontier frontier = build_frontier(
      planned, task, &planned == &model ? &product : nullptr, options, search, workers);
  const SizedController& chosen = choose(frontier, model.symbols, rewards, options, limit);

  design.unminimized = chosen.controller;
  design.controller = minimized(chosen.controller);
  design.sizes =
      exact_values(frontier, chosen, product, &planned == &model, task.discount(), workers);
  design.value = std::ranges::find(design.sizes, chosen.size, &Design::Size::states)->value;
  design.bound = finds_bound ? design.sizes.back().value : std::max(design.bound, design.value);
  design.open_loop = is_open_loop(product, design.controller);

  if (!bounded.bounds.empty()) {
    design.bounds = value_bounds(with_task(bounded, task), design.controller, task.discount());
  }
  if (options.open_loop) {
    const DesignOptions listening{.cautious = options.cautious, .tolerance = 0, .effort = 0};
    design.closed_loop_value =
        std::max(design.value, design_controller(model, task, listening, workers).value);
  }
  return design;
}

}  // namespace xieta
