#pragma once

#include <cstdint>
#include <functional>

#include "domain/controller.hpp"
#include "domain/model.hpp"

namespace xieta {

struct SimulatedStep;

struct Experiment {
  std::size_t steps = 0;
  double episode_length = 0;  ///< The mean of a geometric length; 0 for one unbroken run.
  std::uint64_t seed = 1;     ///< Also that of a randomised controller's dice.
  const Controller* controller = nullptr;             ///< Without one, inputs are uniformly random.
  std::function<bool(const SimulatedStep&)> is_last;  ///< Optional: also resets after these.
};

struct SimulatedStep {
  std::size_t episode;
  State state;
  Node node;  ///< That sent the input.
  Input input;
  const Branch& taken;
};
using StepObserver = std::function<void(const SimulatedStep&)>;

/// Runs the plant, and shows each step to `observe`.
void simulate(const Model& plant, const Experiment& experiment, const StepObserver& observe);

}  // namespace xieta
