#include "cli/options/shared.hpp"

#include "domain/error.hpp"
#include "plan/exact/confidence.hpp"
#include "plan/redirect.hpp"
#include "read/model_file.hpp"
#include "read/rewards_table.hpp"

namespace xieta::cli {
namespace {

Model widened(Model model, const Arguments& arguments) {
  if (!arguments.has("confidence")) return model;
  if (!is_learned(model)) {
    throw BadInput("{}: --confidence needs counts; give a model that 'xieta learn' saved",
                   arguments.text("model"));
  }
  return with_confidence(model, arguments.fraction("confidence"));
}

Model rewarded(Model given, const Arguments& arguments) {
  if (!arguments.has("rewards")) return widened(std::move(given), arguments);
  constexpr double unused_discount = 0;
  const auto [model, task] =
      with_rewards(given, read_rewards(arguments.text("rewards")), unused_discount);
  Model product = with_task(widened(model, arguments), task);
  for (State state : model.states()) {
    for (Mode mode : task.modes()) {
      product.state_names.push_back(model.name(state) + (mode ? "#" + std::to_string(mode) : ""));
    }
  }
  return product;
}

}  // namespace

std::vector<Option> with_model_options(const std::vector<Option>& others) {
  const std::vector<Option> options{
      {"model", Option::reads, "FILE", "a saved model or a model table", true},
      {"rewards", Option::reads, "FILE", "a rewards table, added to the model's own rewards"},
      {"confidence", Option::value, "C",
       "turn a saved model's counts into intervals, such as 0.95"},
  };
  return joined({options, others});
}

Model read_rewarded_model(const Arguments& arguments) {
  const Ensemble ensemble = read_model_file(arguments.text("model"));
  return with_final_states(rewarded(expanded(ensemble), arguments), ensemble);
}

void require_rewards(const Arguments& arguments, const Model& model) {
  if (arguments.has("rewards") || !model.state_names.empty() || pays(model)) return;
  throw BadInput("{}: the model has no rewards; give --rewards", arguments.text("model"));
}

}  // namespace xieta::cli
