#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "emit/stamp.hpp"
#include "read/model_file.hpp"
#include "read/tables.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/programs.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

using Strings = std::vector<std::string>;

nlohmann::json summary_of(const std::string& command) {
  const Outcome outcome = xieta(command + " --summary s.json");
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return nlohmann::json::parse(read_file("s.json"));
}

double value_of(const std::string& command) { return summary_of(command)["value"]["predicted"]; }

struct Dilemma : Sandbox {
  Dilemma() {
    write_file("plant.csv", tit_for_two_tats_table);
    write_file("rewards.csv", dilemma_rewards_table);
  }

  static Outcome generate(const std::string& rest) {
    write_file("s.toml", "model = 'plant.csv'\nrewards = 'rewards.csv'\noutput = 'p.hpp'\n" + rest);
    return xieta("generate s.toml --table table.csv");
  }

  static std::string moves(const std::string& rules, std::string_view answers) {
    const Outcome outcome = generate("horizon = 10\n" + rules);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return play(read_controller("table.csv", tit_for_two_tats().symbols), answers);
  }
};

/// High power always gets through, at 3 mJ. Low power takes 1 mJ, and gets through half the time.
struct Radio : Sandbox {
  Radio() {
    std::string log = "Seq,Power,RSSI,CRC,Energy mJ\n";
    const Strings rows{"hi,-70.5,ok,2", "lo,,bad,1", "hi,-60,ok,4", "lo,-70.51,ok,1"};
    for (int t = 0; t < 40; ++t)
      log += std::to_string(t < 20 ? t : t + 1) + "," + rows[t % 4] + "\n";
    write_file("radio.csv", log);
  }

  static void write_spec(const std::string& rest) {
    write_file("s.toml",
               "trace = 'radio.csv'\noutput = 'p.hpp'\nhorizon = 10\nhistory = [1, 0]\n"
               "[log]\ninput = 'power'\nsequence = 'seq'\n" +
                   rest);
  }

  static Ensemble learned() {
    const Outcome outcome = xieta("learn s.toml -o m.json");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return read_model_file("m.json");
  }
};

}  // namespace

TEST_CASE_FIXTURE(Dilemma, "a spec does what its flags do, from its own folder, and flags win") {
  const double plain = value_of(
      "generate --model plant.csv --rewards rewards.csv --discount 0.75 --standalone -o plain.hpp");
  std::filesystem::create_directory("specs");
  write_file("specs/s.toml",
             "model = '../plant.csv'\nrewards = '../rewards.csv'\nhorizon = 4\n"
             "standalone = true\nvectors = false\noutput = 'p.hpp'\n");
  CHECK(value_of("generate specs/s.toml") == plain);
  CHECK(read_file("specs/p.hpp") == read_file("plain.hpp"));
  CHECK(summary_of("generate specs/s.toml --discount 0.5")["discount"] == 0.5);
}

TEST_CASE_FIXTURE(Dilemma, "every reward rule that matches pays, and --rewards replaces them") {
  write_file("s.toml", R"(model = "plant.csv"
    output = "p.hpp"
    discount = 0.5
    reward = [{input = "*", value = 1}, {input = "d", output = ["C"], value = 2},
              {previous_input = "d", input = "d", value = -10}])");
  CHECK(value_of("generate s.toml") == doctest::Approx((3 + 0.5 * 1) / 0.75));
  CHECK(value_of("generate s.toml --rewards rewards.csv") == doctest::Approx((2 + 0.5) / 0.75));
}

TEST_CASE_FIXTURE(Dilemma, "prohibitions hold, also after answers that the model rules out") {
  CHECK(moves("", "CCC") == "dcdc");
  CHECK(moves("[[forbid]]\ninput = 'd'", "CDC") == "cccc");
  CHECK(moves("[[forbid]]\ninput = 'd'\nprevious_output = 'D'", "DDDC").substr(1, 3) == "ccc");
  CHECK(moves("[[hold]]\ninput = 'c'\nsteps = 2", "CCCCC") == "dccdcc");

  std::filesystem::remove("p.hpp");
  const Outcome outcome = generate(
      "horizon = 10\n[[forbid]]\ninput = 'c'\n[[forbid]]\ninput = 'd'\nprevious_output = 'D'");
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.err, "s.toml:5 and s.toml:7: together"));
  CHECK_FALSE(std::filesystem::exists("p.hpp"));
}

TEST_CASE_FIXTURE(Dilemma, "declared symbols number a model table's too") {
  REQUIRE(generate("horizon = 5\ncolumns.output.symbols = ['D', 'quiet', 'C']").status == 0);
  CHECK(summary_of("generate s.toml")["outputs"] == Strings{"D", "quiet", "C"});
  CHECK(contains(generate("horizon = 5\ncolumns.output.symbols = ['C']").err,
                 "plant.csv: the spec does not declare 'D'"));
}

TEST_CASE_FIXTURE(Dilemma, "a mistake in a spec is named with its line") {
  const std::string column = "horizon = 5\n[columns.output]\n";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"discont = 0.9", "s.toml:4: 'discont' is not a key here; the nearest is 'discount'"},
      {"discount = 'high'", "s.toml:4: discount is 'high'"},
      {"discount = 1.5", "s.toml:4: discount is 1.5"},
      {"discount = 0.5\nhorizon = 3", "s.toml:5: horizon also sets the discount"},
      {"standalone = 'yes'", "s.toml:4: 'standalone' must be true or false"},
      {"discount = 0,9", "s.toml:4: this is not TOML"},
      {"horizon = 5\nsummary = 's.toml'", "both name s.toml"},
      {"[log]\nepisod = 'run'", "s.toml:5: 'episod' is not a key here; the nearest is 'episode'"},
      {"[reward]\nvalue = 1", "s.toml:4: 'reward' must be tables under [[reward]]"},
      {"[[reward]]\nvalue = '1'", "s.toml:5: 'value' must be a finite number"},
      {"[[reward]]\ninput = 'c'", "s.toml:4: 'value' is missing"},
      {"[[hold]]\nsteps = 2.5", "s.toml:5: 'steps' must be a whole number"},
      {"horizon = 5\n[[forbid]]\ninput = 'dd'", "s.toml:6: no input matches 'dd'; the nearest is"},
      {"horizon = 5\n[[reward]]\ncolumn = 'mj'", "s.toml:5: the model has no means of 'mj'"},
      {"[columns.outptu]", "s.toml:4: 'outptu' must be an input or output of [log], such as 'out"},
      {column + "edges = [2, 1]", "s.toml:6: 'edges' must be rising"},
      {column + "edges = [0.5]\ndecimals = 0", "s.toml:6: 'edges' must be whole in units of 1"},
      {column + "edges = [1]\nsymbols = ['a']", "s.toml:7: 'symbols' must be 2 names"},
  };
  for (const auto& [text, message] : cases) {
    const Outcome outcome = generate(text);
    CHECK(outcome.status == 2);
    CHECK_MESSAGE(contains(outcome.err, message), outcome.err);
  }
}

TEST_CASE_FIXTURE(Radio, "columns are binned and joined, and declared symbols keep their order") {
  write_spec(
      "output = ['crc', 'rssi']\n[columns]\npower.symbols = ['off', 'lo', 'hi']\n"
      "rssi = {edges = [-70.5], empty = 'lost'}\n[[reward]]\noutput = 'ok/*'\nvalue = 1");
  const Ensemble model = learned();
  CHECK(model.symbols.inputs.names() == Strings{"off", "lo", "hi"});
  CHECK(model.symbols.outputs.names() ==
        Strings{"bad/<-70.5", "bad/>=-70.5", "bad/lost", "ok/<-70.5", "ok/>=-70.5", "ok/lost"});
  CHECK(model.coding.output[1].bins == Bins{1, {-705}});
  CHECK_FALSE(std::filesystem::exists("p.hpp"));
  CHECK(value_of("generate s.toml") == doctest::Approx(10).epsilon(0.05));
  CHECK(summary_of("generate s.toml --model m.json")["inputs"] == Strings{"off", "lo", "hi"});
  write_spec("output = ['crc', 'rssi']\n[columns.rssi]\nedges = [-70]\n[[reward]]\nvalue = 1");
  CHECK(contains(xieta("generate s.toml --model m.json").err, "other bins for 'rssi'"));
  write_spec("output = ['crc', 'RSSI']\n[columns.RSSI]\nedges = [-70]\n[[reward]]\nvalue = 1");
  CHECK(contains(xieta("generate s.toml --model m.json").err, "other bins for 'RSSI'"));

  write_file(
      "s.toml",
      "trace = 'radio.csv'\nlog = {input = 'rssi', output = 'crc'}\n[columns.RSSI]\nedges = [0]");
  CHECK(contains(xieta("learn s.toml -o m.json").err, "radio.csv:3: 'rssi' is empty"));
  write_spec("output = 'crc'\n[columns.power]\nsymbols = ['hi', 'low']");
  CHECK(contains(
      xieta("learn s.toml -o m.json").err,
      "radio.csv:3: 'power' is 'lo', which the spec does not declare; did you mean 'low'"));
}

TEST_CASE_FIXTURE(Radio, "quantiles bin each row, and a jump breaks the history without a reset") {
  const Log log = read_log(
      {"radio.csv"},
      {.input = {{"power"}}, .output = {{.column = "rssi", .quantiles = 3}}, .sequence = "seq"});
  CHECK(log.coding.output[0].bins == Bins{2, {-7050, -6000}});
  REQUIRE(log.traces.runs.size() == 2);
  CHECK_FALSE(log.traces.has_resets());
  CHECK(log.notes == Strings{"radio.csv:22: 'seq' jumps, which breaks the history; breaks: 1"});
  const Strings expected{"q2", "none", "q3", "q1"};
  for (std::size_t t = 0; t < 20; ++t) {
    const Step step = log.traces.steps[log.traces.runs[1].events[t]];
    CHECK(log.traces.symbols.outputs[step.output] == expected[t % 4]);
  }
}

TEST_CASE_FIXTURE(Radio, "a column pays its mean, from a log and from a saved model alike") {
  const std::string energy = "output = 'crc'\n[[reward]]\ncolumn = 'Energy mJ'\nscale = -1\n";
  write_spec(energy + "[[reward]]\noutput = 'bad'\nvalue = -100");
  CHECK(value_of("generate s.toml") == doctest::Approx(-30));
  const std::string header = without_stamp(read_file("p.hpp"));
  learned();
  CHECK(value_of("generate s.toml --model m.json") == doctest::Approx(-30));
  CHECK(without_stamp(read_file("p.hpp")) == header);
  write_spec(energy);
  CHECK(value_of("generate s.toml --model m.json") == doctest::Approx(-10));
}

TEST_CASE_FIXTURE(Dilemma, "a log taken under a controller is told what it never tried") {
  write_file("polite.csv", "state,input,output,next\n0,c,C,1\n1,d,C,0\n");
  REQUIRE(xieta("simulate plant.csv --steps 200 --controller polite.csv -o log.csv").status == 0);
  const Outcome outcome = xieta("learn --trace log.csv --history 2,0 -o m.json --untried u.csv");
  CHECK(contains(outcome.out, "Untried     2 of "));
  CHECK(contains(read_file("u.csv"), "after c:C,100,c\n"));
  CHECK(contains(read_file("u.csv"), "after d:C,99,d\n"));
}

TEST_CASE_FIXTURE(Radio, "init prints a spec that works as it stands") {
  write_file("radio.csv", "boot v2, build 7\n" + read_file("radio.csv"));
  const Outcome outcome = xieta("init radio.csv");
  for (const char* line : {"input = \"power\"", "output = \"rssi\"", "sequence = \"seq\""}) {
    CHECK_MESSAGE(contains(outcome.out, line), outcome.out, outcome.err);
  }
  write_file("s.toml", outcome.out);
  CHECK(summary_of("generate s.toml")["outputs"] == Strings{"-70.51", "-70.5", "-60", "none"});

  write_file("odd.csv", "input,output\na,none\nb,\na,ok\nb,none\na,ok\n");
  write_file("s.toml", xieta("init odd.csv").out);
  CHECK(summary_of("generate s.toml")["outputs"] == Strings{"none", "ok", "none_"});
}

TEST_CASE_FIXTURE(Dilemma, "a value that is no output moves the state only where a rule needs it") {
  const auto after_strays = [](const std::string& rules) {
    write_file("s.toml", "model = 'plant.csv'\nrewards = 'rewards.csv'\nhorizon = 10\n" + rules);
    return printed_by_both_forms("generate s.toml", R"(NEW(Controller, c);
PRINT(GET(c, input));
for (int i = 0; i < 3; ++i) PRINT(CALL(c, step, (TYPE(Output))2));)");
  };
  CHECK(after_strays("") == "1 1 1 1 ");
  CHECK(after_strays("[[forbid]]\ninput = 'd'\nprevious_output = 'D'") == "1 1 1 1 ");
  CHECK(after_strays("[[forbid]]\ninput = 'd'\nprevious_input = 'd'") == "1 0 0 0 ");
  CHECK(after_strays("[[forbid]]\ninput = 'd'\nprevious_input = 'd'\n"
                     "[[forbid]]\ninput = 'c'\nprevious_input = 'c'") == "1 0 1 0 ");
}

}  // namespace xieta::test
