// The explorer, overrides, the monitor and budgets, from a spec to running code.
#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "read/spec.hpp"
#include "read/tables.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

struct Opponent : Sandbox {
  Opponent() {
    write_file("plant.csv", tit_for_two_tats_table);
    write_file("rewards.csv", dilemma_rewards_table);
  }
  static void write_spec(const std::string& rest) {
    write_file("s.toml", "model = 'plant.csv'\nrewards = 'rewards.csv'\nhorizon = 10\n" + rest);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "an explorer keeps the rules, and its lines read back as its steps") {
  write_file("s.toml", R"([log]
input = 'power'
output = ['rssi', 'crc']
sequence = 'seq'
[columns]
power = { symbols = ['low', 'a,b', 'high', 'never'] }
rssi = { edges = [-90, -75.5], empty = 'lost' }
crc = { symbols = ['ok', 'bad'] }
[[forbid]]
input = 'never'
[[forbid]]
input = 'high'
previous_output = 'lost/*'
)");
  write_file("log.csv", printed_by_both_forms("explore s.toml", R"(NEW(Explorer, e);
char line[64];
CALL(e, seed, 7);
if (CALL(e, header, line, 3) != 0 || CALL(e, header, line, sizeof line) == 0) return 1;
fputs(line, stdout);
for (int t = 0; t < 4000; ++t) {
  if (t == 2000) GET(e, reset);
  const TYPE(Input) x = t < 2000 ? GET(e, choose) : CALL(e, dither, (TYPE(Input))2, 16384);
  fwrite(line, 1, CALL(e, record, x, (TYPE(Output))(t % 8), line, sizeof line), stdout);
})"));
  const Log whole = read_log({"log.csv"}, read_spec("s.toml", {}).log);
  const Traces& log = whole.traces;
  // Standing in for an input that is forbidden is no free draw.
  CHECK(std::count(whole.drawn.begin(), whole.drawn.begin() + 2000, true) == 2000);
  CHECK(std::count(whole.drawn.begin() + 2000, whole.drawn.end(), true) ==
        doctest::Approx(500).epsilon(0.1));
  REQUIRE(log.runs.size() == 2);
  for (const std::size_t episode : {0, 1}) {
    std::array<double, 4> shares{};  // of the steps where `high` is allowed
    for (std::size_t t = 0; t < 2000; ++t) {
      const Step step = log.steps[log.runs[episode].events[t]];
      REQUIRE(step.output == t % 8);
      const bool after_loss = t > 0 && (t - 1) % 8 >= 6;
      REQUIRE(step.input < (after_loss ? 2 : 3));
      if (!after_loss) shares[step.input] += 1.0 / 1500;
    }
    CHECK(shares[0] == doctest::Approx(episode == 0 ? 1.0 / 3 : 0.25 / 3).epsilon(0.03));
    CHECK(shares[2] == doctest::Approx(episode == 0 ? 1.0 / 3 : 0.75 + 0.25 / 3).epsilon(0.03));
  }
}

TEST_CASE_FIXTURE(Opponent, "an explorer needs its symbols, from the spec or the rewards") {
  CHECK(xieta("explore --rewards rewards.csv -o e.hpp").status == 0);
  const Outcome outcome = xieta("explore -o e.hpp");
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "[columns.input]"));
}

TEST_CASE_FIXTURE(Opponent, "firmware can report an override, and watch for change") {
  write_spec("overrides = true\nmonitor = 1000\n[[hold]]\ninput = 'c'\nsteps = 2");
  CHECK(printed_by_both_forms("generate s.toml", R"(
#ifdef __cplusplus
#define step_sent step
#endif
const TYPE(Input) c = (TYPE(Input))0;
const TYPE(Output) C = (TYPE(Output))0, D = (TYPE(Output))1;
NEW(Controller, told);
PRINT(GET(told, input));
PRINT(CALL(told, step_sent, c, C));
PRINT(CALL(told, step_sent, (TYPE(Input))2, C));
PRINT(CALL(told, step_sent, c, C));
PRINT(CALL(told, step_sent, c, (TYPE(Output))2));
NEW(Monitor, monitor);
int alarms = 0;
for (int t = 0; t < 20000; ++t) {
  if (t == 19980) PRINT(alarms);
  alarms += CALL(monitor, observe, GET(told, state), t < 19980 ? C : D);
  CALL(told, step, t < 19980 ? C : D);
}
PRINT(alarms > 0);)") == "1 0 0 1 1 0 1 ");
}

TEST_CASE_FIXTURE(Opponent, "overrides count towards a limit on size") {
  write_spec("overrides = true");
  REQUIRE(xieta("generate s.toml -o p.hpp --summary s.json --max-bytes 8").status == 0);
  CHECK(nlohmann::json::parse(read_file("s.json"))["controller"]["bytes"] == 6);
  CHECK(xieta("generate s.toml -o p.hpp --max-bytes 5").status == 1);
}

TEST_CASE_FIXTURE(Opponent, "a header spends what the summary says, or the budget is refused") {
  write_spec("[[budget]]\nat_most = 1.4\ncost = [{ input = 'c' }, { input = 'd', value = 3 }]");
  const std::string defections =
      printed_by_both_forms("generate s.toml --summary s.json --vectors", R"(
NEW(Controller, c);
int count = 0;
for (int t = 0; t < 100000; ++t) count += (int)CALL(c, step, (TYPE(Output))0);
if (!FREE(self_test)()) return 1;
PRINT(count);)");
  CHECK(std::stod(defections) == doctest::Approx(20'000).epsilon(0.02));
  const auto summary = nlohmann::json::parse(read_file("s.json"));
  CHECK(summary["budgets"][0]["spent"].get<double>() == doctest::Approx(1.4).epsilon(1e-4));
  CHECK(summary["value"]["long_run"].get<double>() == doctest::Approx(1.2).epsilon(1e-4));
  CHECK(xieta("generate s.toml -o p.hpp --robust").status == 2);

  write_spec("[[budget]]\nat_most = 0.5\ncost = [{ input = 'c' }, { input = 'd', value = 3 }]");
  const Outcome outcome = xieta("generate s.toml -o p.hpp");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.err, "spends 1 where s.toml:4 allows 0.5"));
}

TEST_CASE_FIXTURE(Sandbox, "a budget counts a measured column, from a log or a saved model") {
  std::string log = "input,output,mj\n";
  for (int t = 0; t < 20; ++t) log += "low,ok,1\nhigh,ok,4\nlow,ok,1\nhigh,ok,6\n";
  write_file("log.csv", log);
  write_file("rewards.csv", "input,output,reward\nlow,ok,0\nhigh,ok,1\nabsent,ok,0\n");
  write_file(
      "s.toml",
      "trace = 'log.csv'\nhorizon = 9\nhistory = [1, 0]\n[[budget]]\ncolumn = 'mj'\nat_most = 2");
  REQUIRE(xieta("learn s.toml -o m.json").status == 0);
  for (const std::string source : {"", " --model m.json"}) {
    REQUIRE(
        xieta("generate s.toml --rewards rewards.csv -o p.hpp --summary s.json" + source).status ==
        0);
    // Each share of `high` earns 1 and costs 4 more, and the margin is kept free.
    const auto summary = nlohmann::json::parse(read_file("s.json"));
    const auto& budget = summary["budgets"][0];
    CHECK(budget["high"] == doctest::Approx(2).epsilon(1e-3));
    const double earned = summary["value"]["long_run"];
    if (source.empty()) {
      CHECK(budget["spent"] < 1.99);
      CHECK(earned == doctest::Approx(0.2).epsilon(0.04));
    } else {  // counts do not show the noise in a measured column
      CHECK(earned == doctest::Approx(0.25).epsilon(1e-3));
    }
  }
}

}  // namespace xieta::test
