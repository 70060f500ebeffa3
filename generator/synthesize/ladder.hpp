#pragma once

#include <functional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/task.hpp"
#include "support/workers.hpp"

namespace xieta {

struct Rung {
  Controller controller;  ///< Not yet minimised.
  std::size_t size = 0;   ///< Once it is.
  double value = 0;
};

/// Controllers of many sizes, smallest first, each worth more than the one before.
using Ladder = std::vector<Rung>;

using Appraisal = std::function<double(const Controller&)>;

/// For a model whose state is hidden. Controllers of `wanted` nodes get particular care.
Ladder search_ladder(const Model& model, const Task& task, std::size_t wanted,
                     const Workers& workers);

/// Down from a controller that is known to be the best. With `rewire`, the smaller ones are also
/// improved for the model's own probabilities, which suits only an appraisal that goes by those.
Ladder ladder_below(const Controller& best, const Model& model, const Task& task,
                    std::size_t wanted, const Appraisal& appraise, bool rewire);

}  // namespace xieta
