#include "plan/exact/tracking.hpp"

#include "domain/successors.hpp"
#include "domain/unfold.hpp"

namespace xieta {

Controller tracking_controller(const Model& model, const Task& task, const Policy& policy) {
  const Successors successor(model);
  using Key = std::pair<State, Mode>;
  return unfold(
      model.symbols, Key(model.start.front().state, Mode(0)),
      [&](Key key) { return policy.inputs[task.pair(key.first, key.second)]; },
      [&](Key key, Step step) {
        return Key(successor(key.first, step), task.move(key.second, step).next);
      });
}

}  // namespace xieta
