#include "cli/command.hpp"
#include "cli/learning.hpp"
#include "cli/output_files.hpp"
#include "cli/stopwatch.hpp"
#include "emit/saved_model.hpp"
#include "emit/summary.hpp"
#include "read/trace_table.hpp"

namespace xieta::cli {
namespace {

void run_learn(const Arguments& arguments, std::ostream& out) {
  const LearnOptions options = read_learning_options(arguments);
  const std::string& model_path = arguments.text("output");

  Findings findings;
  findings.log = read_traces(arguments.texts("trace"));
  Stopwatch stopwatch;
  findings.learned = learn(*findings.log, options, make_workers(arguments));
  findings.learn_seconds = stopwatch.lap();

  OutputFiles files;
  write_saved_model(files.open(model_path), findings.learned.model);
  if (arguments.has("summary")) write_summary(files.open(arguments.text("summary")), findings);
  files.commit();
  print_findings(out, findings);
}

}  // namespace

Command learn_command() {
  std::vector<Option> options = learning_options();
  options.push_back({"output,o", Option::writes, "FILE", "the model, as JSON"});
  options.push_back({"summary", Option::writes, "FILE", "what was learned, as JSON"});
  return {"learn", "learn a model from a log and save it",
          "xieta learn --trace log.csv -o model.json", options, run_learn};
}

}  // namespace xieta::cli
