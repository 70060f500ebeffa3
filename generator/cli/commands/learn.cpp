#include "cli/command.hpp"
#include "cli/notes.hpp"
#include "cli/options/shared.hpp"
#include "cli/output_files.hpp"
#include "cli/stopwatch.hpp"
#include "domain/expand.hpp"
#include "emit/saved_model.hpp"
#include "emit/summary.hpp"
#include "read/problem.hpp"
#include "read/tables.hpp"

namespace xieta::cli {
namespace {

void learn_and_save(const Arguments& arguments, const Spec& spec, std::ostream& out) {
  LearnOptions options = read_learning_options(arguments);
  options.resample = is_free_race(options);  // a forced learner is meant to be quick
  const Workers workers = make_workers(arguments);
  const std::string& model_path = arguments.text("output");

  Log log = read_log(arguments.texts("trace"), spec.log);
  const Symbols symbols = log.traces.symbols;
  log = split_at_ends(std::move(log), spec, symbols);
  Stopwatch stopwatch;
  const Ensemble ensemble = learn(log, options, workers);
  const double seconds = stopwatch.lap();
  const Model model = expanded(ensemble);

  OutputFiles files;
  write_saved_model(files.open(model_path), ensemble);
  if (arguments.has("summary"))
    write_summary(files.open(arguments.text("summary")), ensemble, model, seconds);
  if (arguments.has("untried")) write_untried(files.open(arguments.text("untried")), model);
  files.commit();
  print_model(out, ensemble, model);
  print_reading(out, log.notes, log.coding);
  print_untried(out, model);
}

// The files that a spec names to be written are those of `generate`, and are left alone.
void run_learn(const Arguments& flags, std::ostream& out) {
  run_with_spec(flags, learning_options(), out, learn_and_save);
}

}  // namespace

Command learn_command() {
  const std::vector<Option> own{{"output,o", Option::writes, "FILE", "the model, as JSON"},
                                {"summary", Option::writes, "FILE", "what was learned, as JSON"},
                                untried_option};
  return {"learn", "learn a model from a log and save it",
          "xieta learn --trace log.csv -o model.json\n  xieta learn spec.toml -o model.json",
          joined({{spec_option}, learning_options(), own}), run_learn};
}

}  // namespace xieta::cli
