#pragma once

#include <optional>
#include <string>
#include <vector>

#include "domain/model.hpp"
#include "domain/traces.hpp"

namespace xieta {

/// Steps of a log, counted from 0 over all its runs. Both ends are included.
struct Stretch {
  std::size_t first = 0;
  std::size_t last = 0;
};

/// An output that answered an input more often than a model allows.
struct Excess {
  Step step;
  std::optional<State> state;  ///< The likeliest one at the time. Without it, in any state.
  Stretch stretch;

  /// Only the tries count at which the model gave the output at most this chance.
  double ceiling = 1;
  std::size_t tries = 0;
  std::size_t seen = 0;
  double expected = 0;
  std::vector<Step> history;  ///< The commonest last steps before the output.
};

/// Given each one's step, state and stretch, fills in the rest, with the ceiling that shows it
/// best.
void count_excesses(std::vector<Excess>& excesses, const Model& model, const Traces& log);

/// A symbol that a log shows and a model does not know.
struct Novelty {
  bool is_input = false;
  std::string name;
  std::size_t count = 0;
  Stretch stretch;
};

/// In order of appearance.
std::vector<Novelty> find_novelties(const Symbols& known, const Traces& log);

}  // namespace xieta
