#include "cli/options/generate.hpp"
#include "domain/error.hpp"

namespace xieta::cli {

std::vector<Option> design_options() {
  return {
      {"solver", Option::value, "NAME", "auto (default: policy iteration) or lp"},
      {"robust", Option::flag, "", "maximise the worst value that the log's evidence allows"},
      {"confidence", Option::value, "C",
       "bound the value at this confidence (default with --robust: 0.95)"},
      {"open-loop", Option::flag, "",
       "ignore the outputs, and say what listening to them would gain"},
      {"max-states", Option::value, "N", "the best controller of at most N states"},
      {"max-bytes", Option::value, "N", "the best controller whose table takes at most N bytes"},
      {"tolerance", Option::value, "T",
       "the share of the gain over random inputs that a smaller controller may give up (default "
       "0.005; 0 with a limit on size, --history or --solver lp)"},
      {"effort", Option::value, "N",
       "search N times as long for a better controller (default 1; 0 for the quick pass only)"},
      {"overrides", Option::flag, "", "add step(sent, output), for inputs that it did not choose"},
  };
}

DesignOptions read_design_options(const Arguments& arguments) {
  DesignOptions options;
  options.solver = arguments.choice<Solver>("solver", {"auto", "lp"});
  options.robust = arguments.has("robust");
  options.overrides = arguments.has("overrides");
  options.open_loop = arguments.has("open-loop");
  if (options.open_loop && (options.robust || options.solver == Solver::lp)) {
    throw BadInput("--open-loop cannot be combined with --robust or --solver lp; drop one");
  }
  if (options.robust) options.confidence = 0.95;
  if (arguments.has("confidence")) options.confidence = arguments.fraction("confidence");
  if (arguments.has("max-states")) {
    options.max_states = arguments.whole("max-states", 1, 1'000'000'000);
  }
  if (arguments.has("max-bytes")) {
    options.max_bytes = arguments.whole("max-bytes", 1, 1'000'000'000);
  }
  if (arguments.has("effort")) options.effort = arguments.whole("effort", 0, 10'000);
  // These ask for the paper's method, whose controller gives up no value to be smaller.
  if (arguments.has("history") || options.solver == Solver::lp) options.tolerance = 0;
  if (options.is_limited()) options.tolerance = 0;  // so more room never gives a worse table
  options.cautious = !arguments.has("smoothing") || arguments.number("smoothing") > 0;
  if (arguments.has("tolerance")) {
    options.tolerance =
        arguments.number("tolerance") == 0 ? 0 : arguments.fraction("tolerance", 0.005);
  }
  return options;
}

}  // namespace xieta::cli
