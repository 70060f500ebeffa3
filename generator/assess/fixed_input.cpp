#include "assess/assess.hpp"

#include <algorithm>

#include "domain/unfold.hpp"
#include "plan/budget/long_run.hpp"
#include "plan/exact/closed_loop.hpp"
#include "plan/minimize.hpp"

namespace xieta {
namespace {

Controller always(Input wanted, const Task& task, const Symbols& symbols) {
  return minimized(unfold(
      symbols, Mode(0), [&](Mode mode) { return task.allowed_for(mode, wanted); },
      [&](Mode mode, Step step) { return task.move(mode, step).next; }));
}

}  // namespace

std::optional<FixedInput> best_fixed_input(const Model& model, const Task& task,
                                           const std::vector<Budget>& budgets) {
  const Model product = with_task(model, task);
  const std::vector<bool> offered = offered_inputs(model);
  std::vector<std::pair<double, Input>> ranking;
  for (Input input : model.symbols.inputs.all()) {
    const Controller controller = always(input, task, model.symbols);
    if (std::ranges::count(controller.inputs, input) > 0 &&
        std::ranges::all_of(controller.inputs, [&](Input sent) { return offered[sent]; })) {
      ranking.emplace_back(-controller_value(product, controller, task.discount()), input);
    }
  }
  std::ranges::sort(ranking);
  std::optional<LongRunEvaluator> long_run;
  if (!budgets.empty()) long_run.emplace(model, task, budgets);
  for (const auto& [loss, input] : ranking) {
    FixedInput fixed{input, always(input, task, model.symbols)};
    if (!long_run || long_run->meets_budgets(long_run->averages(fixed.controller))) return fixed;
  }
  return std::nullopt;
}

}  // namespace xieta
