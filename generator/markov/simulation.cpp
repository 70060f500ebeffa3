#include "markov/simulation.hpp"

#include "support/random.hpp"

namespace xieta {
namespace {

Input random_input(const Model& plant, State state, Random& random) {
  for (;;) {
    const Input input(random.below(plant.symbols.inputs.size()));
    if (!plant.row(state, input).empty()) return input;
  }
}

}  // namespace

void simulate(const Model& plant, const Experiment& experiment, const StepObserver& observe) {
  Random random(experiment.seed);
  const Controller* controller = experiment.controller;
  std::size_t episode = 0;
  State state = random.pick(plant.start).state;
  auto dice = static_cast<std::uint32_t>(experiment.seed);
  Node node = controller ? controller->landing(Node(0), dice) : Node(0);
  for (std::size_t step = 0; step < experiment.steps; ++step) {
    const Input input = controller ? controller->inputs[node] : random_input(plant, state, random);
    const auto row = plant.row(state, input);
    if (row.empty()) refuse_missing_row(plant, state, input);
    const Branch& taken = random.pick(row);
    const SimulatedStep shown{episode, state, node, input, taken};
    observe(shown);
    state = taken.next;
    if (controller) node = controller->landing(controller->next(node, taken.output), dice);
    if ((experiment.episode_length > 0 && random.unit() * experiment.episode_length < 1) ||
        (experiment.is_last && experiment.is_last(shown))) {
      ++episode;
      state = random.pick(plant.start).state;
      if (controller) node = controller->landing(Node(0), dice);
    }
  }
}

}  // namespace xieta
