#include "learn/mixture.hpp"

#include <algorithm>
#include <numeric>

namespace xieta {

Model mixture(const std::vector<Model>& models, const std::vector<double>& weights) {
  const double total = std::reduce(weights.begin(), weights.end());
  Model mixed{.symbols = models.front().symbols};
  // One that was fitted on a sample may have missed a very rare input, and then none can offer it.
  std::vector<bool> offered;
  for (Input input : mixed.symbols.inputs.all()) {
    offered.push_back(std::ranges::none_of(
        models, [&](const Model& model) { return model.row(State(0), input).empty(); }));
  }
  for (std::size_t i = 0; i < models.size(); ++i) {
    const std::size_t offset = mixed.size();
    for (const auto& [state, probability] : models[i].start) {
      mixed.start.push_back({State(offset + state), probability * weights[i] / total});
    }
    for (State state : models[i].states()) {
      for (Input input : mixed.symbols.inputs.all()) {
        for (Branch branch :
             offered[input] ? models[i].row(state, input) : std::span<const Branch>()) {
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
