// Logs that favour a controller, and cannot vouch for it.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cmath>
#include <string>

#include "tests/support/job.hpp"

namespace xieta::test {
namespace {

/// `bold` pays 3 if it works, and `safe` pays 1 and always does. The rule is always `safe`.
struct Gamble : Job {
  Gamble() { always("safe", "ok"); }

  std::string row(bool bold, double odds) {
    return !bold ? "safe,ok" : chance(odds) ? "bold,ok" : "bold,fail";
  }
  /// The logging firmware saw when `bold` would work, which it does one time in five.
  void log_with_peeking(bool marked) {
    log(marked ? "drawn,input,output" : "input,output", 1'500, [&](int) {
      const bool works = chance(0.2), drawn = chance(0.2);
      return (marked ? drawn ? "1," : "0," : "") + row(drawn ? chance(0.5) : works, works ? 1 : 0);
    });
  }
  std::string spec =
      "baseline = 'rule.csv'\nreward = [{input = 'bold', output = 'ok', value = 3},"
      "{input = 'safe', value = 1}]\n";
};

TEST_CASE_FIXTURE(Gamble,
                  "inputs that nothing explains give 'try', unless the spec vouches for them") {
  log_with_peeking(false);
  CHECK(generate(spec)["verdict"]["advice"] == "try");
  CHECK(contains(printed, "may have followed something that it lacks"));
  CHECK(run(spec, "--must-win --learner window --trust-model").status == 1);
  CHECK(generate(spec + "log = {chosen_by = 'chance'}",
                 "--learner window --trust-model")["verdict"]["advice"] == "ship");
}

TEST_CASE_FIXTURE(Gamble, "where drawn and chosen steps disagree, the drawn ones count") {
  log_with_peeking(true);
  const auto result = generate(spec);
  CHECK(contains(printed, "rests on the drawn"));
  CHECK(holds(result["rivals"]["random"]["value"]["rate"], (1 + 3 * 0.2) / 2));
  CHECK_FALSE(contains(read_file("table.csv"), "bold"));
}

TEST_CASE_FIXTURE(Gamble,
                  "a rule that acts on the log's own steps, and marked draws, are trusted") {
  int rest = 0;  // three safe steps after each failure
  log("input,output", 600, [&](int) {
    std::string step = row(rest == 0, 0.7);
    rest = step == "bold,fail" ? 3 : std::max(rest - 1, 0);
    return step;
  });
  CHECK_FALSE(
      contains(generate(spec, "--learner window --trust-model")["verdict"].dump(), "lacks"));
  log("drawn,input,output", 600, [&](int) {
    const bool drawn = chance(0.4);
    return (drawn ? "1," : "0,") + row(drawn && chance(0.5), 0.7);
  });
  CHECK_MESSAGE(generate(spec)["verdict"]["advice"] == "ship", printed);
  CHECK_FALSE(contains(printed, "rests on the drawn"));
}

TEST_CASE_FIXTURE(Gamble, "statistics/a gain that is gone by the end of the log is not shipped") {
  const auto ageing = [&](int t) { return row(chance(0.5), 0.9 - 0.75 * t / 2'000); };
  log("input,output", 2'000, ageing);
  CHECK(generate(spec, "--max-states 1")["verdict"]["advice"] != "ship");

  // Across resets no model can follow the change, so only the last part shows it.
  log("episode,input,output", 2'000, [&](int t) { return fmt::format("{},{}", t / 4, ageing(t)); });
  CHECK_MESSAGE(generate(spec, "--max-states 1")["verdict"]["advice"] == "try", printed);
  CHECK(contains(printed, "the plant changed while it was logged"));
}

TEST_CASE_FIXTURE(Gamble, "a few draws vouch only for as much as they show") {
  log("drawn,input,output", 3'000, [&](int t) {
    const bool strong = chance(0.5), drawn = t % 60 == 0;
    return (drawn ? "1," : "0,") + row(drawn ? t % 120 == 0 : strong, strong ? 0.45 : 0.15);
  });
  const auto result = generate(spec);
  CHECK_MESSAGE(result["verdict"]["advice"] != "ship", printed);
  CHECK(holds(result["rivals"]["random"]["value"]["rate"], (1 + 3 * 0.3) / 2));
}

TEST_CASE_FIXTURE(Gamble, "a budget that is passed by the end of the log is not shipped") {
  log("episode,input,output,mj", 2'000, [&](int t) {
    const bool bold = chance(0.5);
    return fmt::format("{},{},{}", t / 2, row(bold, 0.9),
                       bold ? (t < 1'600 ? 1 : 2.5) + random.unit() : 0);
  });
  const auto verdict = generate(spec + "budget = [{column = 'mj', at_most = 1}]")["verdict"];
  CHECK_MESSAGE(verdict["advice"] == "try", printed);
  CHECK(contains(printed, "by the end the controller would spend"));
}

TEST_CASE_FIXTURE(Gamble, "episodes that stop for a reason that the model lacks are not shipped") {
  int episode = 0, strikes = 0;
  log("episode,input,output", 2'000, [&](int) {
    const std::string step = row(chance(0.8), 0.5);
    strikes = step == "bold,fail" ? strikes + 1 : 0;
    return fmt::format("{},{}", strikes > 0 && strikes % 3 == 0 ? episode++ : episode, step);
  });
  REQUIRE(xieta("learn --trace log.csv -o model.json").status == 0);
  CHECK(generate(spec, "--model model.json")["verdict"]["advice"] == "try");
  CHECK(contains(printed, "episodes tend to stop after bold:fail"));
}

TEST_CASE_FIXTURE(Gamble, "a rare penalty that no input avoids does not make control pointless") {
  log("input,output", 4'000, [&](int t) {
    return t % 1'500 == 700 ? "bold,fire" : t % 1'500 == 900 ? "safe,fire" : row(chance(0.5), 0.6);
  });
  spec.insert(spec.size() - 2, ",{output = 'fire', value = -1000}");
  CHECK(generate(spec, "--learner window --trust-model")["verdict"]["advice"] != "keep");
}

TEST_CASE_FIXTURE(Gamble, "a forced learner's saved model does not ship on its counts alone") {
  log("input,output", 600, [&](int) { return row(chance(0.5), 0.8); });
  REQUIRE(xieta("learn --trace log.csv --learner window -o model.json").status == 0);
  CHECK(generate(spec, "--model model.json")["verdict"]["advice"] == "try");
  CHECK(generate(spec, "--model model.json --trust-model")["verdict"]["advice"] == "ship");
}

TEST_CASE_FIXTURE(Gamble, "huge penalties and constants change nothing else") {
  log("input,output", 900,
      [&](int) { return chance(1.0 / 3) ? "rash,ok" : row(chance(0.5), 0.6); });
  REQUIRE(xieta("learn --trace log.csv -o model.json").status == 0);
  const auto gain = [&](std::string_view rule) {
    spec.insert(spec.size() - 2, rule);
    const auto result = generate(spec, "--model model.json");
    spec.erase(spec.size() - 2 - rule.size(), rule.size());
    CHECK(result["verdict"]["advice"] == "ship");
    return result["rivals"]["baseline"]["gain"]["rate"]["low"].get<double>();
  };
  const double plain = gain("");
  CHECK(gain(",{input = 'rash', value = -1e30}") == doctest::Approx(plain).epsilon(0.02));
  CHECK(gain(",{value = 1e6}") == doctest::Approx(plain).epsilon(0.02));
  CHECK(contains(printed, " 1000001."));
  CHECK(gain(",{value = 1e9}") == doctest::Approx(plain).epsilon(0.05));

  const Outcome absurd = run("reward = [{input = 'rash', value = -1e308}]");
  CHECK(absurd.status == 2);
  CHECK(contains(absurd.err, "spec.toml:3: 'value' must be between"));
}

TEST_CASE_FIXTURE(Gamble,
                  "a penalty for an output that never came asks for more, and says how much") {
  log("input,output", 600, [&](int) { return row(chance(0.5), 0.8); });
  spec.insert(spec.size() - 2, ",{output = 'fire', value = -1e4}");
  const auto verdict =
      generate(spec + "columns = {output = {symbols = ['ok', 'fail', 'fire']}}")["verdict"];
  CHECK(verdict["advice"] == "log_more");
  CHECK(verdict["steps_to_settle"] > 10'000);
  CHECK(contains(printed, "steps in all should settle it"));
  CHECK(contains(printed, "have no row: 'fail' in state 's', 'fire' in state 's'"));
}

TEST_CASE_FIXTURE(Job, "a rule is not beaten for its slow first steps") {
  write_file("plant.csv",
             "state,input,output,next,probability,reward\ns,low,ok,s,1,1\ns,high,ok,s,1,2\n");
  std::string rule = "state,input,output,next\n";
  for (int step = 0; step < 60; ++step) rule += fmt::format("{},low,ok,{}\n", step, step + 1);
  write_file("rule.csv", rule + "60,high,ok,60\n");
  const auto result =
      generate("baseline = 'rule.csv'\nforbid = [{input = 'high', previous_input = 'high'}]",
               "--model plant.csv");
  CHECK(result["rivals"]["baseline"]["gain"]["estimate"] > 0);
  CHECK(result["rivals"]["baseline"]["gain"]["rate"]["estimate"] ==
        doctest::Approx(-0.5).epsilon(1e-3));
  CHECK(result["verdict"]["advice"] == "keep");
}

TEST_CASE_FIXTURE(Job,
                  "a log that sits in one end bin is not shipped, and the report shows the bins") {
  log("input,output", 600, [&](int) {
    const bool heats = chance(0.5);
    return fmt::format("{},{}", heats ? "on" : "off", heats && chance(0.2) ? 25 : 5);
  });
  always("off", "<10");
  const auto result = generate(
      "baseline = 'rule.csv'\ncolumns = {output = {edges = [10, 30]}}\n"
      "reward = [{output = '10..30', value = 1}]");
  CHECK(result["verdict"]["advice"] == "try");
  CHECK(contains(printed, "lie in one end bin"));
  CHECK(contains(read_file("report.html"), "Steps in each bin of output"));
  CHECK(contains(read_file("report.html"), "If one answer persists"));
}

TEST_CASE_FIXTURE(
    Job, "a controller that lives on an output which the log barely shows is not shipped") {
  // Three `a` in a row, among four inputs, ring a bell. A step pays for being an `a` as well.
  int streak = 0;
  log("input,output", 1'200, [&](int) {
    const std::size_t input = random.below(4);
    streak = input == 0 ? streak + 1 : 0;
    return fmt::format("{:c},{}", 'a' + static_cast<int>(input), streak >= 3 ? "bell" : "quiet");
  });
  always("b", "quiet");
  const auto result = generate(
      "baseline = 'rule.csv'\nreward = [{input = 'a', value = 10}, {output = 'bell', value = 1}]");
  CHECK(result["verdict"]["advice"] == "try");
  CHECK(contains(printed, "relies on the output bell"));
}

TEST_CASE_FIXTURE(Job, "a cut-out outranks a minimum on-time") {
  write_file(
      "plant.csv",
      "state,input,output,next,probability\ns,on,fine,s,0.9\ns,on,hot,s,0.1\ns,off,fine,s,1\n");
  const auto result = generate(
      "reward = [{input = 'on', value = 1}]\nhold = [{input = 'on', steps = 5}]\n"
      "forbid = [{input = 'on', previous_output = 'hot'}]",
      "--model plant.csv");
  CHECK(result["value"]["rate"]["estimate"] == doctest::Approx(1 / 1.1));
}

}  // namespace
}  // namespace xieta::test
