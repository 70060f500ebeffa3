#pragma once

#include "cli/arguments.hpp"

namespace xieta::cli {

struct Command {
  std::string_view name;
  std::string_view purpose;  ///< One line.
  std::string_view example;  ///< One or more command lines.
  std::vector<Option> options;
  /// Prints its results to `out`, and fails by throwing a UserError.
  void (*run)(const Arguments& arguments, std::ostream& out);
};

// Each is defined in the file of its name in commands/.
Command ask_command();
Command check_command();
Command explore_command();
Command export_command();
Command generate_command();
Command infer_command();
Command init_command();
Command learn_command();
Command simulate_command();
Command solve_command();

}  // namespace xieta::cli
