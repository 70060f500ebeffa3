#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "emit/stamp.hpp"
#include "read/tables.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

struct Files : Sandbox {
  Files() {
    write_file("plant.csv", tit_for_two_tats_table);
    write_file("rewards.csv", dilemma_rewards_table);
    REQUIRE(xieta("simulate plant.csv --steps 500 --episode-length 20 -o log.csv").status == 0);
  }

  static Outcome generate(const std::string& options) {
    return xieta("generate -o policy.hpp " + options);
  }

  static double value_of(const std::string& options) {
    const Outcome outcome = generate(options + " --summary s.json --table table.csv");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return nlohmann::json::parse(read_file("s.json"))["value"]["predicted"];
  }

  /// The command must refuse, say `message`, and leave the old header as it was.
  static void check_refusal(const std::string& options, const std::string& message) {
    write_file("policy.hpp", "old");
    const Outcome outcome = generate(options);
    CHECK(outcome.status == 2);
    CHECK_MESSAGE(contains(outcome.err, message), outcome.err);
    CHECK(std::ranges::count(outcome.err, '\n') == 1);
    CHECK(read_file("policy.hpp") == "old");
  }
};

}  // namespace

TEST_CASE_FIXTURE(Files, "a saved model gives the header that its log gives") {
  const std::string task = " --rewards rewards.csv --discount 0.9";
  const double from_log = value_of("--trace log.csv" + task);
  const std::string header = without_stamp(read_file("policy.hpp"));
  REQUIRE(xieta("learn --trace log.csv -o model.json").status == 0);
  CHECK(value_of("--model model.json" + task) == from_log);
  CHECK(without_stamp(read_file("policy.hpp")) == header);
}

TEST_CASE_FIXTURE(Files, "a model saved in format 1 opens") {
  write_file("m.json", R"({"format": "xieta-model", "version": 1, "inputs": ["c", "d"],
    "outputs": ["C", "D"], "start": [[1, 1.0]], "states": [
    {"fallback": 0, "branches": [[0,0,0,1.0,4,0], [1,1,0,1.0,4,0]]},
    {"fallback": 0, "branches": [[0,0,0,1.0,1,0], [1,0,0,1.0,1,0]]}]})");
  CHECK(value_of("--model m.json --rewards rewards.csv --discount 0.5") == doctest::Approx(2 + 1));
}

TEST_CASE_FIXTURE(Files, "rewards can stand in the model, or look at the previous step") {
  write_file("paid.csv", "state,input,output,next,probability,reward\na,x,y,b,1,1\nb,x,y,a,1,4\n");
  CHECK(value_of("--model paid.csv --discount 0.5") == doctest::Approx((1 + 2) / 0.75));

  write_file("dull.csv", "state,input,output,next,probability\ns,c,C,s,1\ns,d,C,s,1\n");
  write_file("change.csv",
             "previous_input,previous_output,input,output,reward\n"
             ",,c,C,1\n,,d,C,0\nc,,d,C,3\nd,C,c,C,2\n");
  CHECK(value_of("--model dull.csv --rewards change.csv --discount 0.5") ==
        doctest::Approx(1 + (1.5 + 0.5) / 0.75));
  CHECK(play(read_controller("table.csv", tit_for_two_tats().symbols), "CCC") == "cdcd");
}

TEST_CASE_FIXTURE(Files,
                  "symbols that only the rewards name join the alphabets, and are not relied on") {
  write_file("more.csv", std::string(dilemma_rewards_table) + "bribe,C,100\nc,Silent,0\n");
  value_of("--trace log.csv --rewards more.csv --discount 0.9");
  CHECK(contains(read_file("policy.hpp"), "bribe"));
  CHECK(contains(read_file("table.csv"), "Silent"));
  CHECK_FALSE(contains(read_file("table.csv"), "bribe"));
}

TEST_CASE_FIXTURE(Files, "simulate is seeded, and plays a controller") {
  CHECK(xieta("simulate plant.csv --steps 500 --episode-length 20").out == read_file("log.csv"));
  CHECK(xieta("simulate plant.csv --steps 500 --episode-length 20 --seed 2").out !=
        read_file("log.csv"));
  value_of("--model plant.csv --rewards rewards.csv --discount 0.9");
  CHECK(xieta("simulate plant.csv --steps 100 --controller table.csv --rewards rewards.csv").out ==
        "100 steps, 1.5 reward a step\n");
}

TEST_CASE_FIXTURE(Sandbox, "episodes begin at resets, and a file of one episode does not") {
  write_file("a.csv", "episode,input,output\n7,b,z\n7,a,y\n8,a,y\n");
  write_file("b.csv", "output,input\ny,a\ny,a\n");
  const Traces log = read_log({"a.csv", "b.csv"}).traces;
  REQUIRE(log.runs.size() == 3);
  CHECK((log.runs[0].from_reset && log.runs[1].from_reset && !log.runs[2].from_reset));
  CHECK(log.symbols.inputs.names() == std::vector<std::string>{"a", "b"});
  CHECK(log.symbols.outputs[log.steps[log.runs[0].events[0]].output] == "z");
}

TEST_CASE_FIXTURE(Files, "bad input gets status 2 and one line that says where") {
  const std::string bad_log = "--trace bad.csv --rewards rewards.csv --discount 0.9";
  const std::string bad_rewards = "--trace log.csv --rewards bad.csv --discount 0.9";
  const std::string bad_model = "--model bad.csv --rewards rewards.csv --discount 0.9";
  check_refusal(bad_log, "bad.csv: cannot open");
  const std::vector<std::tuple<std::string, std::string, std::string>> cases{
      {bad_log, "", "bad.csv: the file is empty"},
      {bad_log, "input,output\n", "bad.csv:1: no rows"},
      {bad_log, "input,answer\nc,C\n", "bad.csv:1: no 'output' column"},
      {bad_log, "input,output\nc,C\n\nc\n", "bad.csv:4: the row has 1 cells"},
      {bad_log, "input,output\nc,\xFF\n", "bad.csv:2: "},
      {bad_log, "input,output\nc,Huh\n", "no reward for input 'c' with output 'Huh'"},
      {bad_rewards, std::string(dilemma_rewards_table) + "c,C,5\n",
       "bad.csv:6: input 'c' with output 'C' already has a reward on line 2"},
      {bad_rewards, "input,output,reward\nc,C,NaN\n", "bad.csv:2: 'reward' is 'NaN'"},
      {bad_model, "state,input,output,next,probability\ns,c,C,s,0.9\n",
       "bad.csv:2: the probabilities"},
      {bad_model, "state,input,output,next,probability\ns,c,C,t,1\n",
       "bad.csv:2: state 't' has no rows"},
      {bad_model, R"({"format": "xieta-model", "version": 3})", "upgrade xieta"},
      {bad_model, R"({"format": "xieta-model", "vers)", "damaged"},
  };
  for (const auto& [options, text, message] : cases) {
    write_file("bad.csv", text);
    check_refusal(options, message);
  }
  const std::string good = "--trace log.csv --rewards rewards.csv";
  for (const char* discount : {"0", "1", "-0.5", "nan", "high"}) {
    check_refusal(good + " --discount=" + discount, "--discount is");
  }
  check_refusal(good, "--discount is missing");
  check_refusal(good + " --discount 0.9 --history 2", "--history is '2'");
  check_refusal(good + " --discount 0.9 --summary log.csv", "both name log.csv");
  check_refusal(good + " --discount 0.9 --summary missing/s.json", "missing/s.json: cannot write");
}

TEST_CASE("every command's help shows an example") {
  CHECK(xieta("--version").out.starts_with("xieta 0."));
  for (const std::string command : {"generate", "learn", "simulate", "solve"}) {
    CHECK(contains(xieta("--help").out, command));
    CHECK(contains(xieta(command + " --help").out, "Example:\n  xieta " + command));
  }
}

}  // namespace xieta::test
