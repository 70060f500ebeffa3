#include <doctest/doctest.h>
#include <fmt/core.h>

#include <functional>
#include <string>

#include "read/tables.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

/// The inputs of a log, with ! before a reset and | before a gap.
std::string runs_of(const Log& log) {
  std::string text;
  for (const auto& [events, from_reset] : log.traces.runs) {
    text += from_reset ? '!' : '|';
    for (const Event event : events)
      text += log.traces.symbols.inputs[log.traces.steps[event].input];
  }
  return text;
}

/// Rows such as "1a 2b", each a position and an input.
Log sequenced(std::string_view rows) {
  std::string text = "n,input,output\n";
  for (std::size_t i = 0; i < rows.size(); i += 3)
    text += fmt::format("{},{},y\n", rows[i], rows[i + 1]);
  write_file("log.csv", text);
  return read_log({"log.csv"}, {.sequence = "n"});
}

TEST_CASE_FIXTURE(Sandbox, "a row that a counter shows twice is one step, and a clock drops none") {
  const Log repeated = sequenced("1a 1a 2b 3b 3b 3b 4a 3b 5b");
  CHECK(runs_of(repeated) == "|abbab");
  CHECK(
      contains(repeated.notes.at(0),
               "log.csv:3: a row with the same 'n' was logged again, and counts once; copies: 4"));
  CHECK(runs_of(sequenced("1a 1a 1b 2b 2b 2a 3b 3a")) == "|aabbbaba");
  CHECK(runs_of(sequenced("0a 1b 2a 0a 1a 2b 0b")) == "|aba|aab|b");
}

TEST_CASE_FIXTURE(
    Sandbox, "an upload that is sent again counts once, and a counter that wraps drops nothing") {
  const auto steps_read = [](const std::function<int(int)>& step_of, int wrap) {
    std::string text = "n,input,output\n";
    for (int row = 0; row < 300; ++row) {
      text += fmt::format("{},x{},y\n", step_of(row) % wrap, step_of(row) * step_of(row) % 7);
    }
    write_file("log.csv", text);
    return read_log({"log.csv"}, {.sequence = "n"}).traces.length();
  };
  CHECK(steps_read([](int row) { return row < 120 ? row : row - 50; }, 1'000) == 250);
  CHECK(steps_read([](int row) { return row < 120 ? row : row - 50; }, 128) == 250);
  CHECK(steps_read([](int row) { return row; }, 64) == 300);
}

TEST_CASE_FIXTURE(Sandbox,
                  "interleaved devices each keep their own order, episodes and measurements") {
  write_file("one.csv",
             "id,episode,n,input,output,mj,drawn\n"
             "p,0,1,a,y,1,1\nq,0,7,b,y,2,0\np,0,2,c,y,3,0\nq,0,9,d,y,4,1\np,1,3,e,y,5,1\n");
  write_file("two.csv", "id,n,input,output,mj\nr,1,f,y,6\nq,10,g,y,7\n");
  const Log log =
      read_log({"one.csv", "two.csv"}, {.sequence = "n", .measured = {"mj"}, .device = "id"});
  CHECK(runs_of(log) == "!ac!e!b|d|g!f");
  CHECK(log.measurements.at("mj") == std::vector<double>{1, 3, 5, 2, 4, 7, 6});
  CHECK(log.drawn == std::vector{true, false, true, false, true, false, false});
  REQUIRE(log.devices.size() == 3);
  CHECK(log.devices[log.device_at(5)].name == "q");
}

TEST_CASE_FIXTURE(Sandbox, "an episode counter may wrap") {
  std::string text = "episode,input,output\n";
  for (int t = 0; t < 1'000; ++t) text += fmt::format("{},a,y\n", t / 10 % 4);
  write_file("log.csv", text);
  CHECK(read_log({"log.csv"}).traces.runs.size() == 100);
}

}  // namespace
}  // namespace xieta::test
