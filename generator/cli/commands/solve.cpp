#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "cli/options/shared.hpp"
#include "cli/output_files.hpp"
#include "cli/stopwatch.hpp"
#include "emit/csv.hpp"
#include "plan/exact/policy.hpp"

namespace xieta::cli {
namespace {

/// Small models cost nothing to solve in full, which also keeps their ties exact.
Tolerance tolerance_for(const Arguments& arguments, const Model& model) {
  constexpr std::size_t few_branches = 10'000;
  const double error = arguments.has("tolerance") ? arguments.fraction("tolerance", 1e-6) : 1e-6;
  if (model.branches.size() <= few_branches) return {.absolute = error};
  return {.absolute = error, .relative = error};
}

void write_values(std::ostream& out, const Model& model, const Policy& policy) {
  out << "state,value,input\n";
  for (State state : model.states()) {
    out << fmt::format("{},{},{}\n", csv_cell(model.name(state)), policy.values[state],
                       csv_cell(model.symbols.inputs[policy.inputs[state]]));
  }
}

void run_solve(const Arguments& arguments, std::ostream& out) {
  const double discount = arguments.fraction("discount");
  const auto solver = arguments.choice<Solver>("solver", {"auto", "lp"});
  const unsigned threads = make_workers(arguments).threads;
  const Model model = read_rewarded_model(arguments);
  require_rewards(arguments, model);

  Stopwatch stopwatch;
  const Policy policy =
      optimal_policy(model, discount, solver, tolerance_for(arguments, model), threads);
  const double seconds = stopwatch.lap();

  double value = 0;
  for (const auto& [state, probability] : model.start) value += probability * policy.values[state];
  OutputFiles files;
  write_values(arguments.has("values") ? files.open(arguments.text("values")) : out, model, policy);
  if (arguments.has("summary")) {
    const nlohmann::ordered_json summary{
        {"states", model.size()},
        {"branches", model.branches.size()},
        {"discount", discount},
        {"robust", !model.bounds.empty()},
        {"value", {{"predicted", value}}},
        {"residual", policy.residual},
        {"seconds", {{"solve", seconds}}},
    };
    files.open(arguments.text("summary")) << summary.dump(2) << '\n';
  }
  files.commit();
}

}  // namespace

Command solve_command() {
  return {
      "solve", "find each state's best input and value; max-min for an interval model",
      "xieta solve model.csv --discount 0.95 --values values.csv",
      with_model_options({
          {"discount", Option::value, "B", "what a reward one step later is worth, such as 0.95"},
          {"solver", Option::value, "auto|lp", "policy iteration (the default), or lp_solve"},
          {"tolerance", Option::value, "E", "the error allowed in a value (default 1e-6)"},
          {"threads", Option::value, "N", "default: all cores; the result does not depend on it"},
          {"values", Option::writes, "FILE", "write state,value,input here, not to the screen"},
          {"summary", Option::writes, "FILE", "write the start's value and the time as JSON"},
      }),
      run_solve};
}

}  // namespace xieta::cli
