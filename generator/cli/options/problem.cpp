#include "cli/options/generate.hpp"
#include "cli/options/shared.hpp"
#include "domain/error.hpp"
#include "read/model_file.hpp"
#include "read/spelling.hpp"
#include "read/tables.hpp"

namespace xieta::cli {
namespace {

/// The table may be left out if something else pays.
std::optional<RewardsTable> read_table(const Arguments& arguments, bool paid_otherwise) {
  if (arguments.has("rewards")) return read_rewards(arguments.text("rewards"));
  if (paid_otherwise) return std::nullopt;
  throw BadInput("--rewards is missing; give a table, or a [[reward]] in a spec");
}

/// `seen` has the steps that occur, in its own symbols.
Problem read_problem(const Arguments& arguments, const Spec& spec,
                     const std::optional<RewardsTable>& table, const Traces& seen,
                     const Symbols& symbols, std::vector<std::string>& notes) {
  const std::vector<Step> steps = with_symbols(Traces{seen.symbols, seen.steps}, symbols).steps;
  Problem problem = make_problem(spec, table, symbols, steps, read_discount(arguments));
  problem.trusts_model = arguments.has("trust-model");
  if (!arguments.has("baseline")) return problem;
  problem.baseline = read_controller(arguments.text("baseline"), problem.symbols, &notes);
  for (const Input input : problem.baseline->inputs) {
    if (problem.pay.allows(Mode(0), input)) continue;
    throw BadInput("{}: the rule sends '{}', of which nothing is known; log that input too",
                   arguments.text("baseline"), shown(problem.symbols.inputs[input]));
  }
  return problem;
}

Inputs read_logged(const Arguments& arguments, const Spec& spec) {
  const std::vector<std::string>& paths = arguments.texts("trace");
  const auto table = read_table(arguments, !spec.rewards.empty());
  Log log = read_log(paths, spec.log);
  const Symbols symbols = widened(log.traces.symbols, log.coding, table);
  std::vector<std::string> notes = log.notes;
  Problem problem = read_problem(arguments, spec, table, log.traces, symbols, notes);
  log = split_at_ends(std::move(log), spec, symbols);
  return {std::move(problem), std::move(log), {}, std::move(notes)};
}

Inputs read_saved(const Arguments& arguments, const Spec& spec) {
  for (const Option& option : learning_options()) {
    if (const std::string name = option.long_name(); arguments.has(name) && is_for_learning(name)) {
      throw BadInput("--{} is for learning, and --model skips that; drop one", name);
    }
  }
  const std::string& path = arguments.text("model");
  Ensemble saved = read_model_file(path);
  const bool has_own_rewards =
      std::ranges::any_of(saved.components, [](const Fitted& each) { return pays(each.model); });
  // Rewards that were written into a learned model are not in its replicates.
  if (has_own_rewards || arguments.has("trust-model")) {
    saved.replicates.clear();
    saved.recent.clear();
  }

  const auto table = read_table(arguments, has_own_rewards || !spec.rewards.empty());
  const Symbols declared = declared_symbols(saved.symbols, spec.log, saved.coding, path);
  Traces shown{saved.symbols};
  for (const StepCount& entry : saved.origin.steps) shown.steps.push_back(entry.step);
  if (shown.steps.empty()) shown.steps = shown_steps(expanded(saved));
  std::vector<std::string> notes;
  Problem problem =
      read_problem(arguments, spec, table, shown, widened(declared, saved.coding, table), notes);
  require_measured(problem, saved.components.front().means);
  return {std::move(problem), std::nullopt, std::move(saved), std::move(notes)};
}

}  // namespace

double read_discount(const Arguments& arguments) {
  if (!arguments.has("horizon")) return arguments.fraction("discount");
  if (arguments.has("discount")) throw BadInput("--horizon also sets the discount; drop one");
  return 1 - 1.0 / arguments.whole("horizon", 2, 1'000'000'000);
}

Inputs read_inputs(const Arguments& arguments, const Spec& spec) {
  read_discount(arguments);  // a fault in it shows before a long log is read
  return arguments.has("model") ? read_saved(arguments, spec) : read_logged(arguments, spec);
}

}  // namespace xieta::cli
