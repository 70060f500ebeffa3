#include "learn/mixture.hpp"

#include <numeric>

namespace xieta {

Model mixture(const std::vector<Model>& models, const std::vector<double>& weights) {
  const double total = std::reduce(weights.begin(), weights.end());
  Model mixed{.symbols = models.front().symbols};
  for (std::size_t i = 0; i < models.size(); ++i) {
    const std::size_t offset = mixed.size();
    for (const auto& [state, probability] : models[i].start) {
      mixed.start.push_back({State(offset + state), probability * weights[i] / total});
    }
    for (State state : models[i].states()) {
      for (Input input : mixed.symbols.inputs.all()) {
        for (Branch branch : models[i].row(state, input)) {
          branch.next = State(offset + branch.next);
          mixed.branches.push_back(branch);
        }
        mixed.end_row();
      }
    }
  }
  return mixed;
}

}  // namespace xieta
