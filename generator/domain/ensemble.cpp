#include "domain/ensemble.hpp"

namespace xieta {

Symbols delayed_symbols(const Symbols& symbols) {
  std::vector<std::string> inputs = symbols.inputs.names();
  inputs.emplace_back();  // no real symbol is empty
  return {Alphabet<Input>(std::move(inputs)), symbols.outputs};
}

Ensemble ensemble_of(Model model) {
  Ensemble ensemble{model.symbols};
  ensemble.components.push_back({std::move(model)});
  return ensemble;
}

}  // namespace xieta
