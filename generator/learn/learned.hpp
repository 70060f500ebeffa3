#pragma once

#include <cstdint>
#include <functional>

#include "domain/ensemble.hpp"

namespace xieta {

/// What every learner returns.
struct Learned {
  Fitted fitted;
  std::string learner;  ///< These three as in a Selection.
  std::string description;
  std::map<std::string, std::size_t> figures;
  bool uncontrolled = false;  ///< Its state moves on its own, whatever is sent.
};

/// A model of part of a log.
struct Fit {
  Learned learned;
  /// Extends it to a log that includes that part.
  std::function<Learned(const Traces&)> refit;
  double work = 0;  ///< See support/work.hpp.
};

/// A learner with all its settings made.
using Method = std::function<Fit(const Traces& training, std::uint64_t seed)>;

}  // namespace xieta
