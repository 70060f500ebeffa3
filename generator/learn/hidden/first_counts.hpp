#pragma once

#include "learn/hidden/estimate.hpp"
#include "support/random.hpp"

namespace xieta {

/// Baum-Welch keeps the rough shape of the machine that it starts from.
enum class Shape {
  loose,   ///< Any state may lead to any other.
  sticky,  ///< States last.
  ring,    ///< Each state leads to the next, as in a timer.
};

Counts random_counts(const EdgeLog& log, std::size_t size, Shape shape, Random& random);

/// The busiest states of a tracked model that was learned from the same log.
Counts counts_of(const EdgeLog& log, const Model& tracked, std::size_t size);

/// Counts that were made for another log with the same symbols and form.
Counts carried_over(const Counts& counts, const EdgeLog& from, const EdgeLog& to);

}  // namespace xieta
