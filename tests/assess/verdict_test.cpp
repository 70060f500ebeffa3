#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "learn/held_out.hpp"
#include "markov/simulation.hpp"
#include "plan/exact/closed_loop.hpp"
#include "support/random.hpp"
#include "tests/support/job.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/sandbox.hpp"
#include "value/valuation.hpp"

namespace xieta::test {
namespace {

using nlohmann::json;

/// A channel that keeps its mood nine times in ten. Sending pays 1 in a good one, and −1 in a bad.
constexpr std::string_view moody_table =
    "state,input,output,next,probability,start\n"
    "good,send,ok,good,0.9,0.5\ngood,send,lost,bad,0.1,\n"
    "good,wait,ok,good,0.9,\ngood,wait,lost,bad,0.1,\n"
    "bad,send,ok,good,0.1,0.5\nbad,send,lost,bad,0.9,\n"
    "bad,wait,ok,good,0.1,\nbad,wait,lost,bad,0.9,\n";
constexpr std::string_view forgetful_table =
    "state,input,output,next,probability\n"
    "s,send,ok,s,0.55\ns,send,lost,s,0.45\ns,wait,ok,s,0.5\ns,wait,lost,s,0.5\n";
constexpr std::string_view best_rule_table =
    "state,input,output,next\n"
    "on,send,ok,on\non,send,lost,off\noff,wait,ok,on\noff,wait,lost,off\n";

struct Channel : Sandbox {
  Channel() {
    write_file("moody.csv", moody_table);
    write_file("forgetful.csv", forgetful_table);
    write_file("best.csv", best_rule_table);
    write_file("rewards.csv",
               "input,output,reward\nsend,ok,1\nsend,lost,-1\nwait,ok,0\nwait,lost,0\n");
  }

  static void log(std::string_view plant, int steps, int seed = 1) {
    REQUIRE(xieta(fmt::format("simulate {} --steps {} --seed {} -o log.csv", plant, steps, seed))
                .status == 0);
  }
  static Outcome generate(std::string_view options) {
    return xieta(
        fmt::format("generate --rewards rewards.csv --discount 0.9 -o policy.hpp "
                    "--summary summary.json {}",
                    options));
  }
  static json summary(std::string_view options) {
    const Outcome outcome = generate(options);
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return json::parse(read_file("summary.json"));
  }
};

// After its first step the best rule sends half the time, for 0.9 − 0.1 each.
constexpr double best_value = 0.9 * 0.4 / (1 - 0.9);

TEST_CASE("random halves share no step, miss none, and keep short episodes whole") {
  for (const double episode_length : {0.0, 5.0}) {
    const Traces log = simulated_log(tit_for_two_tats(), {1'003, episode_length});
    std::set<const Event*> seen;
    for (const Traces& half : random_halves(log, 7)) {
      CHECK(half.length() == doctest::Approx(500).epsilon(0.1));
      for (const Run& run : half.runs) {
        CHECK(run.from_reset == (episode_length > 0));
        for (const Event& event : run.events) REQUIRE(seen.insert(&event).second);
      }
    }
    CHECK(seen.size() == log.length());
  }
}

TEST_CASE("one long episode among short ones still gives two halves") {
  TracesBuilder builder;
  for (std::size_t episode = 0; episode < 25; ++episode) {
    builder.begin_run(true);
    for (std::size_t t = 0; t < (episode == 0 ? 2'000 : 1); ++t) builder.append({});
  }
  const Traces log = std::move(builder).finish(numbered_symbols(1, 1));
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    for (const Traces& half : random_halves(log, seed)) REQUIRE(3 * half.length() >= log.length());
  }
}

TEST_CASE("a controller too large to value exactly is simulated to nearly the same value") {
  const Model plant = tit_for_two_tats();
  const Model paying = with_task(
      plant,
      make_rewards(plant.symbols, 0.9, [](std::size_t x, std::size_t y) { return x - 2.0 * y; }));
  constexpr std::size_t size = 600'000;
  Behaviour ring{.controller = {plant.symbols}};
  for (std::size_t node = 0; node < size; ++node) {
    ring.controller.inputs.emplace_back(node % 3 == 0 ? 0 : 1);
    ring.controller.edges.insert(ring.controller.edges.end(), 2, Node((node + 1) % size));
  }
  const Controller small{plant.symbols,
                         {Input(0), Input(1), Input(1)},
                         {Node(1), Node(1), Node(2), Node(2), Node(0), Node(0)}};
  const PricedModel priced{paying};
  CHECK(Valuation(ring, priced, 1).reward({{{}, 0.9}}) ==
        doctest::Approx(controller_value(paying, small, 0.9)).epsilon(0.01));
}

TEST_CASE_FIXTURE(Channel, "a hand-written model's verdict gives closed forms") {
  const json result = summary("--model moody.csv");
  CHECK(result["verdict"]["basis"] == "model");
  CHECK(result["verdict"]["advice"] == "ship");
  for (const char* key : {"predicted", "estimate", "low", "high"}) {
    CHECK(result["value"][key] == doctest::Approx(best_value));
    CHECK(result["value"]["per_step"][key] == doctest::Approx(best_value / 10));
    CHECK(result["rivals"]["fixed"]["gain"][key] == doctest::Approx(best_value));
    CHECK(result["rivals"]["random"]["value"][key] == doctest::Approx(0));
  }
  CHECK(summary("--model moody.csv --baseline best.csv")["verdict"]["advice"] == "keep");
}

TEST_CASE_FIXTURE(Channel, "a large controller ties exactly with itself on a given model") {
  constexpr std::size_t states = 1'200;
  std::string table = "state,input,output,next,probability\n";
  Random random(1);
  for (std::size_t row = 0; row < 2 * states; ++row) {
    const double ok = random.unit();
    table += fmt::format("{0},{1},ok,{2},{4}\n{0},{1},lost,{3},{5}\n", row / 2,
                         row % 2 == 0 ? "send" : "wait", random.below(states), random.below(states),
                         ok, 1 - ok);
  }
  write_file("large.csv", table);
  REQUIRE(summary("--model large.csv --tolerance 0 --table own.csv")["controller"]["states"] > 800);
  const json result = summary("--model large.csv --tolerance 0 --baseline own.csv");
  CHECK(std::abs(result["rivals"]["baseline"]["gain"]["low"].get<double>()) < 1e-9);
  CHECK(result["verdict"]["advice"] == "keep");
}

TEST_CASE_FIXTURE(Channel, "a misspelled output does not weaken the user's rule unnoticed") {
  write_file("rule.csv",
             absl::StrReplaceAll(std::string(best_rule_table), {{"send,lost", "send,lots"}}));
  CHECK(
      contains(generate("--model moody.csv --baseline rule.csv").err,
               "rule.csv:3: the plant has no output 'lots', and state 'on' has no row for 'lost'"));
  write_file("rule.csv", std::string(best_rule_table) + "on,send,fire,off\n");
  CHECK(summary("--model moody.csv --baseline rule.csv")["verdict"]["advice"] == "keep");
}

TEST_CASE_FIXTURE(Channel, "an interval model's verdict gives its bounds") {
  write_file("vague.csv",
             "state,input,output,next,low,high\n"
             "s,send,ok,s,0.6,0.8\ns,send,lost,s,0.2,0.4\ns,wait,ok,s,1,1\n");
  const json result = summary("--model vague.csv");
  CHECK(result["value"]["low"] == doctest::Approx(2));
  CHECK(result["value"]["high"] == doctest::Approx(6));
  CHECK(result["rivals"]["random"]["value"]["low"] == doctest::Approx(1));
  CHECK(result["rivals"]["random"]["value"]["high"] == doctest::Approx(3));
}

TEST_CASE_FIXTURE(Channel, "intervals hold the true values, and narrow as the log grows") {
  double previous_width = HUGE_VAL;
  for (const int steps : {600, 8'000}) {
    log("moody.csv", steps);
    const json result = summary("--trace log.csv");
    CHECK(result["verdict"]["basis"] == "held_out");
    CHECK(result["verdict"]["advice"] == "ship");
    CHECK(holds(result["value"], best_value));
    for (const char* rival : {"random", "logged", "fixed"}) {
      CHECK(holds(result["rivals"][rival]["value"], 0));
      CHECK(holds(result["rivals"][rival]["gain"], best_value));
    }
    const double width =
        result["value"]["high"].get<double>() - result["value"]["low"].get<double>();
    CHECK(width < previous_width / 2);
    previous_width = width;
  }
}

TEST_CASE_FIXTURE(Channel,
                  "a model that was forced to the wrong structure does not set the estimate") {
  log("moody.csv", 3'000);
  const json forced = summary("--trace log.csv --history 1,0 --baseline best.csv");
  CHECK(forced["rivals"]["baseline"]["value"]["predicted"] < 1);
  CHECK(holds(forced["rivals"]["baseline"]["value"], best_value));
  CHECK(forced["verdict"]["advice"] == "keep");

  const json trusting = summary("--trace log.csv --history 1,0 --baseline best.csv --trust-model");
  CHECK(trusting["verdict"]["basis"] == "counts");
  CHECK(trusting["rivals"]["baseline"]["value"]["high"] < best_value);
}

TEST_CASE_FIXTURE(Channel, "a model that learn chose by itself gets the verdict of its log") {
  log("moody.csv", 600);
  REQUIRE(xieta("learn --trace log.csv -o model.json").status == 0);
  const json direct = summary("--trace log.csv"), saved = summary("--model model.json");
  CHECK(saved["verdict"]["basis"] == "held_out");
  for (const char* key : {"verdict", "value", "rivals"}) CHECK(saved[key] == direct[key]);
  CHECK(summary("--model model.json --trust-model")["verdict"]["basis"] == "counts");

  json damaged = json::parse(read_file("model.json"));
  damaged["replicates"].erase(0);
  write_file("model.json", damaged.dump());
  CHECK(contains(generate("--model model.json").err, "lacks some replicates"));
}

TEST_CASE_FIXTURE(Channel,
                  "statistics/nothing ships where memory cannot help, or the rule is the best") {
  int shipped = 0;
  for (int seed = 1; seed <= 4; ++seed) {
    log("forgetful.csv", 300, seed);
    shipped += summary("--trace log.csv")["verdict"]["advice"] == "ship" ? 1 : 0;
    log("moody.csv", 300, seed);
    shipped +=
        summary("--trace log.csv --baseline best.csv")["verdict"]["advice"] == "ship" ? 1 : 0;
  }
  CHECK(shipped == 0);
}

TEST_CASE_FIXTURE(Channel, "a thin log asks for more, and says of what") {
  write_file("log.csv", "input,output\nsend,ok\nwait,ok\nwait,lost\nwait,lost\nwait,ok\nwait,ok\n");
  const json result = summary("--trace log.csv");
  REQUIRE(result["verdict"]["advice"] == "log_more");
  CHECK(result["verdict"]["to_log"][0]["input"] == "send");
  CHECK(result["verdict"]["to_log"][0]["tries"] <= 1.001);
  CHECK(result["value"]["low"] < result["value"]["high"].get<double>() - 2);
}

TEST_CASE_FIXTURE(Channel, "a constant added to every reward changes no advice") {
  log("forgetful.csv", 200);
  const json plain = summary("--trace log.csv")["verdict"];
  REQUIRE(plain["advice"] == "log_more");
  write_file("rewards.csv",
             "input,output,reward\nsend,ok,101\nsend,lost,99\nwait,ok,100\nwait,lost,100\n");
  CHECK(summary("--trace log.csv")["verdict"]["advice"] == "log_more");
}

TEST_CASE_FIXTURE(Channel, "a delay blurs neither the logged behaviour nor the sampling error") {
  constexpr int steps = 1'500, delay = 6;
  Random random(1);
  std::vector<bool> sends;
  int oks = 0;
  std::string rows = "input,output\n";
  for (int t = 0; t < steps + delay; ++t) {
    sends.push_back(random.unit() < 0.8);
    if (t < delay) continue;
    const bool ok = random.unit() < (sends[t - delay] ? 0.2 : 0.6);
    oks += ok ? 1 : 0;
    rows += fmt::format("{},{}\n", sends.back() ? "send" : "wait", ok ? "ok" : "lost");
  }
  write_file("log.csv", rows);
  write_file("rewards.csv",
             "input,output,reward\nsend,ok,1\nsend,lost,0\nwait,ok,1\nwait,lost,0\n");
  const Outcome outcome = xieta(
      "generate --trace log.csv --history 1,0 --delay 6 --trust-model --rewards rewards.csv "
      "--discount 0.999 -o policy.hpp --summary summary.json");
  REQUIRE(outcome.status == 0);
  const json logged = json::parse(read_file("summary.json"))["rivals"]["logged"]["value"];
  CHECK(logged["estimate"] == doctest::Approx(1'000.0 * oks / steps).epsilon(0.01));
  const double standard_error = 1'000 * std::sqrt((0.8 * 0.16 + 0.2 * 0.24) / steps);
  CHECK(logged["high"].get<double>() - logged["estimate"].get<double>() > 1.5 * standard_error);
}

TEST_CASE_FIXTURE(Channel, "logs of any length get a 95% interval") {
  int misses = 0;
  for (const int steps : {1, 2, 19, 39, 40, 41, 61, 75}) {
    log("moody.csv", steps, steps);
    for (const char* options : {"", "--delay 2"}) {
      CAPTURE(steps);
      if (steps < 10 && *options != 0) continue;
      const json value =
          summary(fmt::format("--trace log.csv --table policy.csv {}", options))["value"];
      const double truth = std::stod(absl::StrReplaceAll(
          xieta("ask moody.csv --controller policy.csv --rewards rewards.csv --discount 0.9").out,
          {{"question,lower,upper\nreward,", ""}}));
      misses += holds(value, truth) ? 0 : 1;
    }
  }
  CHECK(misses <= 2);  // of 14: a true 95% interval misses more only 3% of the time
}

TEST_CASE_FIXTURE(Channel, "an unmet requirement gives status 1 and leaves the old header") {
  log("moody.csv", 1'000);
  for (const char* requirement : {"--min-value 3.7", "--baseline best.csv --must-win"}) {
    write_file("policy.hpp", "old");
    CHECK(generate(fmt::format("--trace log.csv {}", requirement)).status == 1);
    CHECK(read_file("policy.hpp") == "old");
  }
  CHECK(generate("--trace log.csv --min-value 1 --must-win").status == 0);
  CHECK(read_file("policy.hpp") != "old");
}

TEST_CASE_FIXTURE(Channel,
                  "the user's rule may break prohibitions, and fixed inputs keep budgets") {
  write_file("spec.toml", "forbid = [{input = 'send', previous_input = 'send'}]\n");
  const json barred = summary("spec.toml --model moody.csv --baseline best.csv");
  CHECK(barred["rivals"]["baseline"]["value"]["estimate"] == doctest::Approx(best_value));
  CHECK(barred["verdict"]["advice"] == "keep");

  CHECK(summary("--model forgetful.csv")["rivals"]["fixed"]["input"] == "send");
  write_file("spec.toml", "budget = [{input = 'send', at_most = 0.5}]\n");
  CHECK(summary("spec.toml --model forgetful.csv")["rivals"]["fixed"]["input"] == "wait");
}

TEST_CASE_FIXTURE(Channel, "noise in a measured reward widens the interval") {
  write_file("spec.toml", "reward = [{column = 'paid'}]\n");
  const auto margin = [](double noise) {
    std::string rows = "input,output,paid\n";
    Random random(1);
    for (int t = 0; t < 1'200; ++t)
      rows += fmt::format("go,ok,{}\n", 5 + noise * (random.unit() - 0.5));
    write_file("log.csv", rows);
    REQUIRE(xieta("generate spec.toml --trace log.csv --discount 0.9 -o policy.hpp --summary "
                  "summary.json")
                .status == 0);
    const json step = json::parse(read_file("summary.json"))["value"]["per_step"];
    return step["high"].get<double>() - step["estimate"].get<double>();
  };
  const double standard_error = 12 / std::sqrt(12.0 * 1'200);
  CHECK(margin(0) < 1e-9);
  CHECK(margin(12) > standard_error);
  CHECK(margin(12) < 5 * standard_error);
}

}  // namespace
}  // namespace xieta::test
