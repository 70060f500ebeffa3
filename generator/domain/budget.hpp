#pragma once

#include <string>
#include <vector>

namespace xieta {

/// A limit on the long-run average of a cost.
struct Budget {
  std::string name;  ///< For messages, such as "spec.toml:12".
  double limit = 0;
  std::vector<double> costs;  ///< By branch of the model.
};

/// What a controller earns and spends a step in the long run.
struct Averages {
  double reward = 0;
  std::vector<double> costs;  ///< By budget.
};

}  // namespace xieta
