#pragma once

#include "learn/hidden/estimate.hpp"
#include "learn/learned.hpp"

namespace xieta {

struct HiddenSettings {
  Form form;
  std::size_t size = 2;
  Shape shape = Shape::loose;
  std::size_t delay = 0;
  /// If set, makes a tracked model to start from in place of a random one.
  std::function<Model(const Traces&)> origin;
};

/// A hidden-state Mealy machine, by expectation maximisation.
Fit fit_hidden(const Traces& traces, const HiddenSettings& settings, std::uint64_t seed);

}  // namespace xieta
