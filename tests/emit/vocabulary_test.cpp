#include <doctest/doctest.h>
#include <fmt/format.h>

#include <set>

#include "read/tables.hpp"
#include "support/random.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

const std::string spec_start =
    "trace = 'log.csv'\nhorizon = 5\nhistory = [1, 0]\n[[reward]]\nvalue = 1\n";

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "the header and the log's reader bin every edge alike") {
  Random random(3);
  for (const auto& [count, decimals] : {std::pair(1U, 0), {6U, 2}, {37U, 9}}) {
    std::set<std::int64_t> edges{INT32_MAX - 1};
    while (edges.size() < count)
      edges.insert(INT32_MIN + 2 + std::int64_t(random.below(UINT32_MAX - 3)));
    std::string log = "input,output\n", listed, program;
    Bins bins{decimals};
    for (const std::int64_t edge : edges) {
      bins.edges.push_back(edge);
      listed += fmt::format("{}e-{},", edge, decimals);
      for (const std::int64_t reading : {edge - 1, edge, edge + 1}) {
        log += fmt::format("x,{}e-{}\n", reading, decimals);
        program += fmt::format("PRINT(FREE(bin_output)({}));\n", reading);
      }
    }
    write_file("log.csv", log);
    write_file("s.toml", fmt::format("{}[columns.output]\ndecimals = {}\nedges = [{}]", spec_start,
                                     decimals, listed));
    LogFormat format;
    format.output.front().bins = bins;
    const Traces traces = read_log({"log.csv"}, format).traces;
    std::string expected;
    for (const Event event : traces.runs.front().events) {
      expected += fmt::format("{} ", std::size_t{traces.steps[event].output});
    }
    CHECK(printed_by_both_forms("generate s.toml", program) == expected);
  }
}

TEST_CASE_FIXTURE(Sandbox, "several columns and an empty cell make the symbol of their name") {
  write_file("log.csv", "input,RSSI dBm,crc\nx,-70,ok\nx,,bad\nx,-80,ok\nx,-80,bad\n");
  write_file("s.toml", spec_start + R"([log]
output = ['RSSI dBm', 'crc']
[columns.'RSSI dBm']
edges = [-75.5]
symbols = ['weak', 'good']
empty = 'lost')");
  CHECK(printed_by_both_forms("generate s.toml", R"(
#ifdef __cplusplus
#define VALUE(type, name) policy::type::name
static_assert(policy::bin_output1_rssi_dbm(-755) == policy::Output1_RSSI_dBm::good, "");
#else
#define VALUE(type, name) policy_##type##_##name
#endif
#define SHOW(a, b) puts(FREE(output_names)[(int)FREE(make_output)(a, VALUE(Output2_crc, b))])
SHOW(FREE(bin_output1_rssi_dbm)(-756), ok);
SHOW(FREE(bin_output1_rssi_dbm)(-755), bad);
SHOW(VALUE(Output1_RSSI_dBm, lost), ok);)") == "weak/ok\ngood/bad\nlost/ok\n");
}

}  // namespace xieta::test
