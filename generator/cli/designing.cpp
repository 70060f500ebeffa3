#include "cli/designing.hpp"

namespace xieta::cli {

std::vector<Option> design_options() {
  return {
      {"solver", Option::value, "NAME", "auto (default: policy iteration) or lp"},
  };
}

DesignOptions read_design_options(const Arguments& arguments) {
  return {.solver = arguments.choice<Solver>("solver", {"auto", "lp"})};
}

}  // namespace xieta::cli
