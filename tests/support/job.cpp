#include "tests/support/job.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace xieta::test {

void Job::log(std::string_view header, int steps, const std::function<std::string(int)>& row) {
  std::string text = fmt::format("{}\n", header);
  for (int t = 0; t < steps; ++t) (text += row(t)) += '\n';
  write_file("log.csv", text);
}

void Job::always(std::string_view input, std::string_view output) {
  write_file("rule.csv", fmt::format("state,input,output,next\ns,{},{},s\n", input, output));
}

Outcome Job::run(std::string_view spec, std::string_view options) {
  write_file("spec.toml", fmt::format("trace = 'log.csv'\nhorizon = 50\n{}\n", spec));
  Outcome outcome =
      xieta(fmt::format("generate spec.toml -o policy.hpp --table table.csv --summary summary.json "
                        "--report report.html {}",
                        options));
  printed = outcome.out;
  return outcome;
}

nlohmann::json Job::generate(std::string_view spec, std::string_view options) {
  const Outcome outcome = run(spec, options);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return nlohmann::json::parse(read_file("summary.json"));
}

bool holds(const nlohmann::json& estimate, double truth) {
  return estimate["low"].get<double>() <= truth + 1e-9 &&
         truth - 1e-9 <= estimate["high"].get<double>();
}

}  // namespace xieta::test
