// What ordinary logs show beyond inputs and outputs: costs, endings, devices and time.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cmath>
#include <string>

#include "tests/support/job.hpp"

namespace xieta::test {
namespace {

using doctest::Approx;

TEST_CASE_FIXTURE(
    Job, "a cost that depends on the previous step is learned, kept in budget and checked") {
  // A pump takes 1 to run, and 4 more to start.
  const auto pump_log = [&](double start_cost) {
    bool was_on = false;
    log("input,output,energy", 800, [&](int) {
      const bool on = chance(0.5);
      const double energy = on ? 1 + (was_on ? 0 : start_cost) + 0.02 * random.unit() : 0;
      was_on = on;
      return fmt::format("{},{}", on ? "on,flow" : "off,dry", energy);
    });
  };
  pump_log(4);
  // Starting loses 3, so a mean over both cases would never run it.
  const std::string paid =
      "reward = [{output = 'flow', value = 2}, {column = 'energy', scale = -1}]";
  CHECK(generate(paid)["value"]["rate"]["estimate"] == Approx(0.99).epsilon(0.03));

  const auto budget = generate(
      "reward = [{output = 'flow', value = 1}]\n"
      "budget = [{column = 'energy', at_most = 0.5}]")["budgets"][0];
  CHECK(budget["high"] <= 0.5 + 1e-4);
  write_file("pump.csv",
             "state,input,output,next,probability,reward\noff,off,dry,off,1,0\n"
             "off,on,flow,on,1,5.01\non,on,flow,on,1,1.01\non,off,dry,off,1,0\n");
  const std::string answer = xieta("ask pump.csv --controller table.csv --discount 0.99999").out;
  CHECK(holds(budget, 1e-5 * std::stod(answer.substr(answer.rfind(',') + 1))));

  REQUIRE(xieta("learn spec.toml -o model.json").status == 0);
  pump_log(4);
  CHECK(xieta("check model.json --trace log.csv").status == 0);
  pump_log(6);
  const Outcome changed = xieta("check model.json --trace log.csv");
  CHECK(changed.status == 1);
  CHECK(contains(changed.out, "energy after on averages"));
}

TEST_CASE_FIXTURE(Job, "statistics/intervals hold a mean whose tail is heavy") {
  int held = 0;
  for (int round = 0; round < 20; ++round) {
    log("input,output,ms", 300,
        [&](int) { return fmt::format("go,ok,{}", std::pow(1 - random.unit(), -1 / 1.25)); });
    held += holds(generate("reward = [{column = 'ms'}]")["value"]["rate"], 5) ? 1 : 0;
  }
  CHECK(held >= 18);
}

TEST_CASE_FIXTURE(Job, "a reward that ends its episode is collected once") {
  // Until it opens: push costs 4 and works 8 times in 10, and nudge costs 1 and works 4 times.
  const std::string rewards =
      "reward = [{output = 'open', value = 10}, {input = 'push', value = -4},"
      "{input = 'nudge', value = -1}]\n";
  int episode = 0;
  std::string rows = "input,output\n";
  log("episode,input,output", 600, [&](int) {
    const bool push = chance(0.5), opens = chance(push ? 0.8 : 0.4);
    const std::string row = fmt::format("{},{}", push ? "push" : "nudge", opens ? "open" : "shut");
    rows += row + '\n';
    return fmt::format("{},{}", opens ? episode++ : episode, row);
  });
  const auto seen = generate(rewards);
  CHECK(contains(printed, "nothing ever followed"));
  CHECK(holds(seen["value"]["rate"], 10 - 1 / 0.4));
  CHECK(seen["rivals"]["fixed"]["input"] == "nudge");
  CHECK_FALSE(contains(read_file("table.csv"), "push"));

  // Every command stops there. A nudge a step is worth 3 / (1 - 0.98 × 0.6) in all.
  const double total = 3 / (1 - 0.98 * 0.6);
  REQUIRE(xieta("learn --trace log.csv --learner window -o model.json").status == 0);
  write_file("pay.csv",
             "input,output,reward\npush,open,6\npush,shut,-4\nnudge,open,9\nnudge,shut,-1\n");
  const std::string asked =
      xieta("ask model.json --rewards pay.csv --controller table.csv --discount 0.98").out;
  CHECK(std::stod(asked.substr(asked.rfind(',') + 1)) == Approx(total).epsilon(0.05));
  CHECK(contains(xieta("simulate model.json --steps 50").out, "\n9,"));
  const auto bounds = generate(rewards, "--model model.json --confidence 0.95")["value"];
  CHECK(bounds["worst_case"] < total);
  CHECK(bounds["best_case"] > total);
  CHECK(bounds["best_case"] < 9);

  write_file("log.csv", rows);  // without its episodes
  CHECK(generate(rewards + "end = [{output = 'open'}]")["value"]["rate"]["estimate"] ==
        Approx(seen["value"]["rate"]["estimate"].get<double>()).epsilon(0.02));
}

TEST_CASE_FIXTURE(Job, "with endings the aim is the total of an episode as long as the log's") {
  // A cheap try opens it one time in five, and is the better only with time enough for many.
  const auto plan_for = [&](int most_tries) {
    int episode = 0, tries = 0;
    log("episode,input,output", 1'500, [&](int) {
      const bool push = chance(0.5), opens = chance(push ? 0.9 : 0.2);
      std::string row =
          fmt::format("{},{},{}", episode, push ? "push" : "nudge", opens ? "open" : "shut");
      if (opens || ++tries == most_tries) std::tie(episode, tries) = std::pair(episode + 1, 0);
      return row;
    });
    generate(
        "reward = [{output = 'open', value = 10}, {input = 'push', value = -3}, {input = 'nudge', "
        "value = -0.1}]",
        "--learner window --trust-model");
    return read_file("table.csv");
  };
  CHECK_FALSE(contains(plan_for(2), "nudge"));
  CHECK_FALSE(contains(plan_for(1'000), "push"));
}

TEST_CASE_FIXTURE(Job, "an ending may look at the previous step, and gives closed forms") {
  write_file("coin.csv",
             "state,input,output,next,probability\ns,toss,heads,s,0.5\ns,toss,tails,s,0.5\n");
  const auto tosses = [&](std::string_view end) {
    return generate(fmt::format("reward = [{{value = 1}}]\nend = [{}]", end),
                    "--model coin.csv")["value"];
  };
  CHECK(tosses("{output = 'heads'}")["rate"]["estimate"] == Approx(2));
  CHECK(tosses("{output = 'heads'}")["predicted"] == Approx(1 / (1 - 0.98 / 2)));
  CHECK(tosses("{output = 'heads', previous_output = 'heads'}")["rate"]["estimate"] ==
        Approx(6).epsilon(1e-4));
}

TEST_CASE_FIXTURE(Job, "a step that was last by chance or by the clock is no ending") {
  log("episode,input,output", 400, [&](int t) {
    return fmt::format("{},go,{}", t / 4, t % 80 == 3 ? "rare" : chance(0.5) ? "a" : "b");
  });
  generate("reward = [{output = 'a', value = 1}]", "--learner window --trust-model");
  CHECK_FALSE(contains(printed, "Endings"));
}

TEST_CASE_FIXTURE(Job, "a win must hold over episodes as short as the log's") {
  // Warming up doubles what work pays, but takes three of an episode's four steps.
  int warmth = 0;
  log("episode,input,output", 1'600, [&](int t) {
    if (t % 4 == 0) warmth = 0;
    const bool warms = chance(0.5);
    warmth += warms ? 1 : 0;
    return fmt::format("{},{}", t / 4,
                       warms         ? "warm,idle"
                       : warmth >= 3 ? "work,much"
                                     : "work,some");
  });
  const auto result = generate(
      "reward = [{output = 'much', value = 2}, {output = 'some', value = 1}]", "--learner merge");
  CHECK(result["rivals"]["fixed"]["value"]["rate"]["estimate"] == Approx(1).epsilon(0.02));
  CHECK(result["verdict"]["advice"] != "ship");
}

TEST_CASE_FIXTURE(Job, "with durations the aim and the budgets are for each unit of time") {
  // A long frame carries 10 in 5 ms and takes 5 mJ. A short one carries 3 in 1 ms and takes 2 mJ.
  log("input,output,ms,mj", 200, [&](int) { return chance(0.5) ? "long,ok,5,5" : "short,ok,1,2"; });
  const std::string spec =
      "log = {duration = 'ms'}\n"
      "reward = [{input = 'long', value = 10}, {input = 'short', value = 3}]\n";
  const auto free = generate(spec);
  CHECK(free["value"]["rate"]["predicted"] == Approx(3));
  CHECK(free["rivals"]["random"]["value"]["rate"]["estimate"] == Approx(13.0 / 6));
  CHECK(contains(printed, "for each unit of ms"));
  // Half of the time on each spends 1.5 mJ a millisecond.
  const auto bound = generate(spec + "budget = [{column = 'mj', at_most = 1.5}]");
  CHECK(bound["budgets"][0]["spent"] == Approx(1.5).epsilon(0.01));
  CHECK(bound["value"]["rate"]["predicted"] == Approx(2.5).epsilon(0.01));

  CHECK(
      contains(run(spec + "budget = [{column = 'mj', at_most = 0.5}]").err, "spends more, where"));

  write_file("log.csv", "input,output,ms\nlong,ok,5\nshort,ok,\n");
  CHECK(contains(run(spec).err, "log.csv:3: 'ms' is ''; every step needs a duration"));
}

TEST_CASE_FIXTURE(Job,
                  "check allows for a controller that keeps to histories which the log lacks") {
  int streak = 0;  // the link tires a little after eight sends in a row
  const auto step = [&](bool sends) {
    streak = sends ? streak + 1 : 0;
    return !sends ? "wait,idle" : chance(streak > 8 ? 0.65 : 0.9) ? "send,ack" : "send,lost";
  };
  log("input,output", 400, [&](int) { return step(chance(0.5)); });
  REQUIRE(xieta("learn --trace log.csv -o model.json").status == 0);
  log("input,output", 5'000, [&](int) { return step(true); });
  CHECK(xieta("check model.json --trace log.csv").status == 0);
  log("input,output", 5'000, [&](int) { return chance(0.1) ? "send,ack" : "send,lost"; });
  CHECK(xieta("check model.json --trace log.csv").status == 1);
}

/// Every other device is far away, where only `loud` gets through. Near ones hear `quiet` too, and
/// are disturbed by `loud`.
struct Fleet : Job {
  Fleet() {
    log("device,input,output", 20 * 80, [&](int t) {
      const bool far = t % 2 == 1, loud = chance(0.5);
      return fmt::format("d{},{},{}", t % 20, loud ? "loud" : "quiet",
                         chance(far == loud ? 0.95 : 0.1) ? "ack" : "lost");
    });
  }
  std::string spec = "reward = [{output = 'ack', value = 1}]\n";
};

TEST_CASE_FIXTURE(Fleet,
                  "statistics/a fleet's budget holds for each device, not for their average") {
  const auto result = generate(spec + "budget = [{input = 'loud', at_most = 0.6}]");
  write_file("far.csv",
             "state,input,output,next,probability,reward\ns,loud,ack,s,0.95,1\n"
             "s,loud,lost,s,0.05,1\ns,quiet,ack,s,0.1,0\ns,quiet,lost,s,0.9,0\n");
  const std::string answer = xieta("ask far.csv --controller table.csv --discount 0.9875").out;
  const double spent = 0.0125 * std::stod(answer.substr(answer.rfind(',') + 1));
  CHECK(spent < 0.62);
  CHECK(spent > 0.4);
  CHECK(result["budgets"][0]["devices"]["high"] <= 0.6 + 1e-4);
  CHECK(result["devices"][1]["rate"] < result["devices"][0]["rate"].get<double>() - 0.1);
}

TEST_CASE_FIXTURE(Fleet, "a table for devices that stood still follows one that moves") {
  const auto direct = generate(spec);
  CHECK(direct["verdict"]["advice"] == "ship");
  CHECK(direct["devices"].size() == 20);
  CHECK(contains(printed, "a move every 80 steps"));
  CHECK(contains(read_file("report.html"), "d19"));
  std::string moving = "state,input,output,next,probability,reward\n";
  for (const int far : {0, 1}) {
    for (const int row : {0, 1, 2, 3, 4, 5, 6, 7}) {
      const int loud = row % 2, ack = row / 2 % 2, moves = row / 4;
      const double heard = far == loud ? 0.95 : 0.1;
      moving +=
          fmt::format("{},{},{},{},{},{}\n", far, loud ? "loud" : "quiet", ack ? "ack" : "lost",
                      far ^ moves, (ack ? heard : 1 - heard) * (moves ? 0.002 : 0.998), ack);
    }
  }
  write_file("moving.csv", moving);
  const std::string answer = xieta("ask moving.csv --controller table.csv --discount 0.9999").out;
  CHECK(1e-4 * std::stod(answer.substr(answer.rfind(',') + 1)) > 0.88);

  REQUIRE(xieta("learn spec.toml -o model.json").status == 0);
  const auto saved = generate(spec, "--model model.json");
  for (const char* key : {"verdict", "value", "devices"}) CHECK(saved[key] == direct[key]);
}

TEST_CASE_FIXTURE(Fleet, "interleaved devices are not read as episodes") {
  const Outcome outcome = run("log = {episode = 'device'}\nreward = [{value = 1}]");
  CHECK(outcome.status == 2);
  CHECK(contains(outcome.err, "log.csv:22: 'device' returns to an earlier value"));
}

}  // namespace
}  // namespace xieta::test
