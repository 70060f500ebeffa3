#pragma once

#include <string>
#include <vector>

#include "read/log_format.hpp"

namespace xieta {

/// A command-line option that a spec may give as a key of its own.
struct OptionKey {
  enum Type { boolean, value, path, paths };
  std::string name;
  Type type;
};

/// Names with wildcards. None at all match every symbol.
struct Pattern {
  std::vector<std::string> names;
  std::string where;
};

struct StepPattern {
  Pattern input;
  Pattern output;

  bool is_given() const { return !input.names.empty() || !output.names.empty(); }
};

/// A [[reward]], [[forbid]], [[hold]] or [[end]], before the alphabets are known.
struct StatedRule {
  std::string where;
  StepPattern step;
  StepPattern previous;
  double reward = 0;
  std::string column;  ///< If not empty, the reward is paid for each unit of this column.
  std::size_t hold = 0;
};

/// A [[budget]]. Its costs are stated as rewards are.
struct StatedBudget {
  std::string where;
  double at_most = 0;
  std::vector<StatedRule> costs;
};

/// A spec file; docs/spec.md describes it. Each `where` is a file and a line, for messages.
struct Spec {
  /// An option as a command line would spell it, with paths that work from here.
  struct Setting {
    std::string name;
    std::vector<std::string> values;
    std::string where;
  };

  std::vector<Setting> settings;
  LogFormat log;
  std::vector<StatedRule> rewards;
  std::vector<StatedRule> prohibitions;
  std::vector<StatedBudget> budgets;
  std::vector<StatedRule> ends;
  bool vouches_for_inputs = false;  ///< Whether it says how the log's inputs were chosen.

  /// The duration, and the columns that the rewards and the budgets name.
  std::vector<std::string> measured_columns() const;
};

Spec read_spec(const std::string& path, const std::vector<OptionKey>& options);

}  // namespace xieta
