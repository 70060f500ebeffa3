#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "support/random.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {

/// A fixture that takes a log, a spec and a rule through `generate`, as a user would.
struct Job : Sandbox {
  /// Writes log.csv, with row(t) for each of `steps`.
  static void log(std::string_view header, int steps, const std::function<std::string(int)>& row);
  /// Writes rule.csv, which always sends one input. `output` may be any of the plant's.
  static void always(std::string_view input, std::string_view output);

  /// With log.csv and a horizon of 50. It writes table.csv and report.html too.
  Outcome run(std::string_view spec, std::string_view options = "");
  /// The summary of a run that must succeed.
  nlohmann::json generate(std::string_view spec, std::string_view options = "");

  bool chance(double probability) { return random.unit() < probability; }

  Random random{1};
  std::string printed;  ///< By the last run.
};

/// Whether the interval of a summary's estimate holds a value.
bool holds(const nlohmann::json& estimate, double truth);

}  // namespace xieta::test
