#include "cli/command.hpp"
#include "cli/notes.hpp"
#include "cli/options/shared.hpp"
#include "cli/output_files.hpp"
#include "domain/error.hpp"
#include "emit/report/report.hpp"
#include "read/model_file.hpp"
#include "read/problem.hpp"
#include "read/spelling.hpp"
#include "read/tables.hpp"

namespace xieta::cli {
namespace {

/// One side of the log, read as the model's was.
std::vector<FieldFormat> as_saved(std::vector<FieldFormat> side, const std::vector<Field>& saved) {
  const auto same_column = [](const FieldFormat& format, const Field& field) {
    return column_name(format.column) == column_name(field.column);
  };
  if (!saved.empty() && !std::ranges::equal(side, saved, same_column)) {
    throw BadInput("the model was learned from other columns, such as '{}'; give its --spec",
                   shown(saved.back().column));
  }
  for (std::size_t i = 0; i < saved.size(); ++i) {
    FieldFormat& format = side[i];
    format.symbols = saved[i].values;
    format.bins = saved[i].bins;
    format.quantiles = 0;
    if (format.bins && format.symbols.size() > format.bins->size()) {
      format.empty = format.symbols.back();
    }
    if (format.empty) std::erase(format.symbols, *format.empty);
  }
  for (FieldFormat& format : side) {
    if (format.quantiles > 0) {
      throw BadInput("the model has no bins for '{}'; learn it with this spec",
                     shown(format.column));
    }
    // Undeclared, a new name is a finding and not an error. But names that look alike need it.
    if (!format.bins && !has_lookalikes(format.symbols)) format.symbols.clear();
  }
  return side;
}

void check(const Arguments& arguments, const Spec& spec, std::ostream& out) {
  Checkup checkup;
  checkup.false_alarms =
      arguments.has("false-alarms") ? arguments.fraction("false-alarms", 0.01) : 0.01;
  const std::string& path = arguments.text("model");
  if (path.ends_with(".toml"))
    throw BadInput("{}: give the model here, and a spec with --spec", path);
  const Ensemble ensemble = read_model_file(path);
  Coding coding = ensemble.coding;
  if (!ensemble.components.front().model.bounds.empty()) {
    throw BadInput("{}: intervals cannot be checked; give a 'probability' column", path);
  }
  const Symbols known = declared_symbols(ensemble.symbols, spec.log, coding, path);
  LogFormat format = spec.log;
  format.input = as_saved(format.input, coding.input);
  format.output = as_saved(format.output, coding.output);
  format.measured.clear();
  format.duration.reset();
  for (const auto& [column, means] : ensemble.components.front().means)
    format.measured_if_present.push_back(column);
  Log log = read_log(arguments.texts("trace"), format);

  checkup.novelties = find_novelties(known, log.traces);
  checkup.model = expanded(ensemble.components, ensemble, united(known, log.traces.symbols)).model;
  log = split_at_ends(std::move(log), spec, checkup.model.symbols);
  checkup.log = with_symbols(log.traces, checkup.model.symbols);
  const Workers workers = make_workers(arguments);
  const double false_alarms =
      checkup.false_alarms / (log.measurements.empty() ? 1 : 2);  // for each test
  if (find_novelties(ensemble.symbols, log.traces).empty()) {
    checkup.shifts = find_shifted_means(ensemble, log, false_alarms, workers);
  }
  checkup.drift = find_drift(ensemble, checkup.model, checkup.log, false_alarms, workers);

  OutputFiles files;
  if (arguments.has("report"))
    files.open(arguments.text("report")) << report::control_chart(checkup);
  files.commit();
  print_checkup(out, checkup);
  print_reading(out, log.notes, {});
  if (!checkup.fits()) throw UnmetRequirement("the log does not fit {}; learn again with it", path);
}

// A spec's `trace` is the old log, and its `report` that of `generate`: only its columns count.
void run_check(const Arguments& flags, std::ostream& out) { run_with_spec(flags, {}, out, check); }

}  // namespace

Command check_command() {
  return {"check",
          "test whether a fresh log still fits a model, and show where not",
          "xieta check model.json --trace fresh.csv --report chart.html",
          {
              {"model", Option::reads, "FILE", "a saved model or a model table", true},
              {"trace", Option::reads_many, "FILE...", "the fresh logs"},
              {"spec", Option::reads, "SPEC.toml", "names their columns"},
              {"false-alarms", Option::value, "P",
               "the chance that a plant which the model describes fails (default 0.01)"},
              {"report", Option::writes, "FILE", "a control chart, as one HTML page"},
          },
          run_check};
}

}  // namespace xieta::cli
