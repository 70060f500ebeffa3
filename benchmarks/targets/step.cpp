#include "step.hpp"

policy::Input step(policy::Controller& controller, policy::Output output) {
  return controller.step(output);
}
