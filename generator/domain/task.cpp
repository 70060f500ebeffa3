#include "domain/task.hpp"

#include "domain/error.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_moves = 50'000'000;
constexpr std::size_t max_product_size = 200'000'000;

}  // namespace

void Task::check_size(const Symbols& symbols, std::size_t modes) {
  if (modes * symbols.inputs.size() * symbols.outputs.size() <= max_moves) return;
  throw BadInput(
      "the task tells {} or more situations apart, too many for {} inputs and {} outputs; let its "
      "rules look back at fewer symbols",
      modes, symbols.inputs.size(), symbols.outputs.size());
}

Task::Task(const Symbols& symbols, double discount, std::size_t modes)
    : discount_(discount), inputs_(symbols.inputs.size()), outputs_(symbols.outputs.size()) {
  check_size(symbols, modes);
  moves_.resize(modes * inputs_ * outputs_);
  allowed_.resize(modes * inputs_, true);
}

bool Task::ever_allows(Input input) const {
  for (Mode mode : modes()) {
    if (allows(mode, input)) return true;
  }
  return false;
}

std::optional<Input> Task::first_allowed(Mode mode) const {
  for (Input input : ids<Input>(inputs_)) {
    if (allows(mode, input)) return input;
  }
  return std::nullopt;
}

Model with_task(const Model& model, const Task& task) {
  const std::size_t size = std::max(model.branches.size(), model.row_starts.size());
  if (task.size() > 1 && size * task.size() > max_product_size) {
    throw BadInput(
        "the task tells {} situations apart, too many for a model of {} branches; shorten its "
        "holds, "
        "or let its rules look back at fewer symbols",
        task.size(), model.branches.size());
  }
  Model product{.symbols = model.symbols};
  product.branches.reserve(model.branches.size() * task.size());
  for (const auto& [state, probability] : model.start) {
    product.start.push_back({task.pair(state, Mode(0)), probability});
  }
  for (State state : model.states()) {
    for (Mode mode : task.modes()) {
      if (!model.components.empty()) product.components.push_back(model.components[state]);
      const std::size_t before = product.branches.size();
      for (Input input : model.symbols.inputs.all()) {
        const auto row = task.allows(mode, input) ? model.row(state, input) : std::span<Branch>();
        for (const Branch& branch : row) {
          const Task::Move& move = task.move(mode, {input, branch.output});
          product.branches.push_back({branch.output, task.pair(branch.next, move.next),
                                      branch.probability, branch.reward + move.reward,
                                      branch.evidence});
          if (!model.bounds.empty()) {
            product.bounds.push_back(model.bounds[model.place(branch)]);
          }
        }
        product.end_row();
      }
      if (product.branches.size() == before) {
        throw UnmetRequirement(
            "in state {} the model knows none of the inputs that the task allows; log those inputs",
            model.name(state));
      }
    }
  }
  return product;
}

}  // namespace xieta
