#include "cli/options/generate.hpp"
#include "assess/assess.hpp"
#include "cli/command.hpp"
#include "cli/freshness.hpp"
#include "cli/notes.hpp"
#include "cli/options/header.hpp"
#include "cli/options/shared.hpp"
#include "cli/stopwatch.hpp"
#include "emit/csv.hpp"
#include "emit/report/report.hpp"

namespace xieta::cli {
namespace {

void emit(const Arguments& arguments, const Findings& findings,
          const std::optional<Monitor>& monitor, const Stamp& sources, Seconds seconds) {
  const Design& design = findings.design();
  OutputFiles files;
  const Stamp stamp = write_header(arguments, design.controller,
                                   {design.unminimized, findings.ensemble.coding,
                                    findings.problem.prohibitions, monitor, sources},
                                   files);
  if (arguments.has("table")) {
    write_controller_table(files.open(arguments.text("table")), design.controller);
  }
  if (arguments.has("summary"))
    write_summary(files.open(arguments.text("summary")), findings, seconds);
  if (arguments.has("untried"))
    write_untried(files.open(arguments.text("untried")), findings.model());
  if (arguments.has("report")) {
    const std::string name = named_vocabulary(arguments, "policy").name;
    files.open(arguments.text("report")) << report::review_page(findings, name, stamp);
  }
  write_depfile(arguments, files);
  files.commit();
}

void generate(const Arguments& arguments, const Spec& spec, std::ostream& out) {
  const LearnOptions learning = read_learning_options(arguments);
  const DesignOptions design = read_design_options(arguments);
  const Requirements requirements = read_requirements(arguments);
  const Workers workers = make_workers(arguments);
  check_header_options(arguments);
  std::optional<std::uint64_t> quiet_steps;  // a monitor, with one false alarm in so many
  if (arguments.has("monitor")) quiet_steps = arguments.whole("monitor", 10, 1'000'000'000'000'000);
  if (arguments.has("check")) return check_freshness(arguments, spec, out);
  const Stamp sources = stamp_of(arguments, spec);
  auto [problem, log, saved, notes] = read_inputs(arguments, spec);

  Stopwatch stopwatch;
  const Ensemble ensemble = log ? learn(*log, learning, workers) : std::move(saved);
  const double learned = stopwatch.lap();
  const Proposal proposal = plan(ensemble, problem, design, workers);
  const double planned = stopwatch.lap();
  const Verdict verdict = assess(ensemble, problem, proposal, workers);
  const Seconds seconds{learned, planned, stopwatch.lap()};

  const Findings findings{ensemble, problem, proposal, verdict};
  require(requirements, findings);
  std::optional<Monitor> monitor;
  if (quiet_steps) monitor = design_monitor(ensemble, problem, proposal, *quiet_steps, workers);
  emit(arguments, findings, monitor, sources, seconds);

  print_findings(out, findings);
  print_prohibitions(out, problem, proposal.design.controller);
  print_reading(out, notes, ensemble.coding);
  print_untried(out, proposal.model);
}

void run_generate(const Arguments& flags, std::ostream& out) {
  run_with_spec(flags, generate_command().options, out, generate);
}

}  // namespace

Command generate_command() {
  const std::vector<Option> own{
      {"model", Option::reads, "FILE", "a saved model or a model table, in place of --trace"},
      {"rewards", Option::reads, "FILE",
       "CSV with input, output, reward, and optionally previous_input and previous_output"},
      {"discount", Option::value, "B", "what a reward one step later is worth, between 0 and 1"},
      {"horizon", Option::value, "STEPS", "how far to look ahead: a discount of 1 - 1/STEPS"},
      {"table", Option::writes, "FILE", "also write the controller as CSV"},
      {"summary", Option::writes, "FILE", "what was learned and its value, as JSON"},
      {"report", Option::writes, "FILE", "one HTML page for a reviewer"},
      {"monitor", Option::value, "STEPS",
       "add a drift monitor, with at most one false alarm in this many steps"},
      check_option,
      untried_option,
      depfile_option,
  };
  return {"generate", "turn a log or a model into a controller header",
          "xieta generate --trace log.csv --rewards rewards.csv --discount 0.95 -o policy.hpp\n"
          "  xieta generate spec.toml",
          joined({{spec_option},
                  learning_options(),
                  own,
                  design_options(),
                  verdict_options(),
                  header_options()}),
          run_generate};
}

}  // namespace xieta::cli
