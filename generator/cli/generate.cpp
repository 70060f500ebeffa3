#include "cli/command.hpp"
#include "cli/designing.hpp"
#include "cli/header_options.hpp"
#include "cli/learning.hpp"
#include "cli/output_files.hpp"
#include "cli/stopwatch.hpp"
#include "domain/error.hpp"
#include "emit/controller_table.hpp"
#include "emit/summary.hpp"
#include "read/model_file.hpp"
#include "read/rewards_table.hpp"
#include "read/trace_table.hpp"

namespace xieta::cli {
namespace {

/// Fills in the model, and returns the task.
Task learn_from_log(const Arguments& arguments, const Workers& workers, Findings& findings) {
  const LearnOptions options = read_learning_options(arguments);
  const std::vector<std::string>& paths = arguments.texts("trace");
  const RewardsTable rewards = read_rewards(arguments.text("rewards"));
  const Traces logged = read_traces(paths);
  const Traces& log =
      findings.log.emplace(with_symbols(logged, united(logged.symbols, rewards.symbols)));
  Task task = make_task(rewards, log.symbols, log.steps, findings.discount);
  Stopwatch stopwatch;
  findings.learned = learn(log, options, workers);
  findings.learn_seconds = stopwatch.lap();
  return task;
}

Task take_given_model(const Arguments& arguments, Findings& findings) {
  for (const std::string name :
       {"trace", "learner", "history", "delay", "test", "threshold", "smoothing"}) {
    if (arguments.has(name))
      throw BadInput("--{} is for learning, and --model skips that; drop one", name);
  }
  const Model model = read_model(arguments.text("model"));
  const bool pays =
      std::ranges::any_of(model.branches, [](const Branch& b) { return b.reward != 0; });
  std::optional<RewardsTable> rewards;
  if (!pays || arguments.has("rewards")) rewards = read_rewards(arguments.text("rewards"));
  Problem problem = make_problem(model, rewards, findings.discount);
  findings.learned.model = std::move(problem.model);
  return std::move(problem.task);
}

void run_generate(const Arguments& arguments, std::ostream& out) {
  check_header_options(arguments);
  const DesignOptions options = read_design_options(arguments);
  const Workers workers = make_workers(arguments);

  Findings findings;
  findings.discount = arguments.fraction("discount");
  const Task task = arguments.has("model") ? take_given_model(arguments, findings)
                                           : learn_from_log(arguments, workers, findings);
  Stopwatch stopwatch;
  const Design& design =
      findings.design.emplace(design_controller(findings.learned.model, task, options, workers));
  findings.solve_seconds = stopwatch.lap();

  OutputFiles files;
  write_header(arguments, design.controller, design.unminimized, files);
  if (arguments.has("table"))
    write_controller_table(files.open(arguments.text("table")), design.controller);
  if (arguments.has("summary")) write_summary(files.open(arguments.text("summary")), findings);
  files.commit();
  print_findings(out, findings);
}

}  // namespace

Command generate_command() {
  std::vector<Option> options = learning_options();
  options.insert(
      options.end(),
      {
          {"model", Option::reads, "FILE", "a saved model or a model table, in place of --trace"},
          {"rewards", Option::reads, "FILE",
           "CSV with input, output, reward, and optionally previous_input and previous_output"},
          {"discount", Option::value, "B",
           "what a reward one step later is worth, between 0 and 1"},
          {"table", Option::writes, "FILE", "also write the controller as CSV"},
          {"summary", Option::writes, "FILE", "what was learned and its value, as JSON"},
      });
  std::ranges::copy(design_options(), std::back_inserter(options));
  std::ranges::copy(header_options(), std::back_inserter(options));
  return {"generate", "turn a log or a model into a controller header",
          "xieta generate --trace log.csv --rewards rewards.csv --discount 0.95 -o policy.hpp",
          options, run_generate};
}

}  // namespace xieta::cli
