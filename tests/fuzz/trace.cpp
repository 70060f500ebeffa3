#include "emit/starting_spec.hpp"
#include "harness.hpp"
#include "read/spec.hpp"
#include "read/tables.hpp"

namespace xieta::fuzz {
namespace {

LogFormat described() {
  LogFormat format{.sequence = "seq", .measured = {"cost"}};
  format.input[0].symbols = {"a", "b"};
  format.output.push_back({.column = "rssi", .quantiles = 2});
  format.output.push_back({.column = "cost", .bins = Bins{1, {0, 15}}});
  return format;
}

void check(const Log& log) {
  const Traces& traces = log.traces;
  expect(traces.length() > 0, "a log has steps");
  for (const auto& [input, output] : traces.steps) {
    expect(input < traces.symbols.inputs.size() && output < traces.symbols.outputs.size(),
           "steps are within the alphabets");
  }
  for (const auto& [column, values] : log.measurements) {
    expect(values.size() == traces.length(), "each step has its measurement");
  }
}

}  // namespace

void try_file(const std::string& path) {
  accepts([&] { check(read_log({path}, {})); });
  accepts([&] { check(read_log({path}, described())); });

  std::string text;
  if (!accepts([&] { text = starting_spec(path, survey_log(path)); })) return;
  const MemoryFile spec(text);
  read_spec(
      spec.path(),
      {{"trace", OptionKey::paths}, {"output", OptionKey::path}, {"horizon", OptionKey::value}});
}

}  // namespace xieta::fuzz
