#include "cli/command.hpp"
#include "cli/depfile.hpp"
#include "cli/designing.hpp"
#include "cli/fitting_out.hpp"
#include "cli/header_options.hpp"
#include "cli/learning.hpp"
#include "cli/notes.hpp"
#include "cli/output_files.hpp"
#include "cli/setup.hpp"
#include "cli/with_spec.hpp"
#include "emit/controller_table.hpp"

namespace xieta::cli {
namespace {

void generate(const Arguments& arguments, const Spec& spec, std::ostream& out) {
  check_header_options(arguments);
  const DesignOptions options = read_design_options(arguments);
  const Workers workers = make_workers(arguments);

  Findings findings;
  findings.discount = read_discount(arguments);
  const Setup setup = arguments.has("model") ? take_given_model(arguments, spec, findings)
                                             : learn_from_log(arguments, spec, workers, findings);
  const std::optional<Monitor> monitor = fit_out(arguments, setup, options, workers, findings);
  const auto& [goal, budgets, coding, notes] = setup;
  const Model& model = findings.learned.model;
  const Design& design = findings.design.value();

  OutputFiles files;
  write_header(arguments, design.controller,
               {design.unminimized, coding, goal.prohibitions, monitor}, files);
  if (arguments.has("table")) {
    write_controller_table(files.open(arguments.text("table")), design.controller);
  }
  if (arguments.has("summary")) write_summary(files.open(arguments.text("summary")), findings);
  if (arguments.has("untried")) write_untried(files.open(arguments.text("untried")), model);
  write_depfile(arguments, files);
  files.commit();
  print_findings(out, findings);
  print_prohibitions(out, goal, design.controller);
  print_reading(out, notes, coding);
  print_untried(out, model);
}

void run_generate(const Arguments& flags, std::ostream& out) {
  run_with_spec(flags, generate_command().options, out, generate);
}

}  // namespace

Command generate_command() {
  std::vector<Option> options = learning_options();
  options.insert(options.begin(), spec_option);
  options.insert(
      options.end(),
      {
          {"model", Option::reads, "FILE", "a saved model or a model table, in place of --trace"},
          {"rewards", Option::reads, "FILE",
           "CSV with input, output, reward, and optionally previous_input and previous_output"},
          {"discount", Option::value, "B",
           "what a reward one step later is worth, between 0 and 1"},
          {"horizon", Option::value, "STEPS", "how far to look ahead: a discount of 1 - 1/STEPS"},
          {"table", Option::writes, "FILE", "also write the controller as CSV"},
          {"summary", Option::writes, "FILE", "what was learned and its value, as JSON"},
          untried_option,
          depfile_option,
      });
  std::ranges::copy(design_options(), std::back_inserter(options));
  std::ranges::copy(part_options(), std::back_inserter(options));
  std::ranges::copy(header_options(), std::back_inserter(options));
  return {"generate", "turn a log or a model into a controller header",
          "xieta generate --trace log.csv --rewards rewards.csv --discount 0.95 -o policy.hpp\n"
          "  xieta generate spec.toml",
          options, run_generate};
}

}  // namespace xieta::cli
