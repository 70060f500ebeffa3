#pragma once

#include <algorithm>
#include <vector>

#include "domain/task.hpp"
#include "markov/discounted.hpp"
#include "support/matrix.hpp"

namespace xieta {

/// Throws BadInput that names a missing_row().
void require_inputs_everywhere(const Model& model);

/// What a task pays on a model, and the two scales that tolerances go by: `range` and
/// gain(). Both are winsorised, so one huge penalty that is easy to avoid loosens nothing.
struct ExpectedRewards {
  /// The model must offer its inputs everywhere.
  ExpectedRewards(const Model& model, const Task& task);

  /// What control is worth, if it earns `value`: the gain over random inputs. Those may be so
  /// reckless that any controller seems good, so it is at most four times the gain over the safest
  /// input.
  double gain(double value) const {
    constexpr double most_times_safe = 4;
    return std::max(std::min(value - random_value, most_times_safe * (value - safe_value)), 0.0);
  }
  /// The input whose worst state pays the most.
  Input safest(Mode mode) const;
  /// Enough for values that only guide a search.
  Tolerance rough(double discount) const {
    constexpr double share = 1e-4;
    return {.absolute = share * range / (1 - discount), .relative = 1};
  }

  std::vector<std::vector<Input>> choices;  ///< By mode.
  std::vector<Matrix<double>> by_mode;      ///< Then by input and state.
  double range = 0;                         ///< From the least of those to the greatest.
  double random_value = 0;                  ///< Of uniformly random inputs.
  double safe_value = 0;  ///< The least that safest() earns, whatever the states and modes.
  std::vector<double> random_shares;  ///< Their occupancy, by state.
};

/// The most that one input is sure to pay on average, in any state. Searches value what they
/// neglect at 0, so they take this off every reward. A constant in all rewards then changes
/// nothing.
double reward_level(const Model& model, const Task& task);

}  // namespace xieta
