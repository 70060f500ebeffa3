#include <doctest/doctest.h>
#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "emit/export/export.hpp"
#include "plan/exact/policy.hpp"
#include "read/model_file.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

void succeed(const std::string& command) {
  const Outcome outcome = xieta(command);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
}

void save(const std::string& path, const Model& model) {
  std::ofstream file(path);
  write_model_table(file, model);
}

std::string rendered(const std::string& path) {
  const Outcome outcome = shell("dot -Tsvg " + path);
  REQUIRE_MESSAGE(outcome.status == 0, outcome.out);
  CHECK_FALSE(contains(outcome.out, "Warning"));
  return outcome.out;
}

/// The greatest total reward from the initial state of the MDP in m.tra, m.srew and m.lab.
double total_reward() {
  std::ifstream transitions("m.tra"), rewards("m.srew");
  std::size_t states = 0, choices = 0, count = 0;
  transitions >> states >> choices >> count;
  std::vector<std::vector<std::vector<std::pair<std::size_t, double>>>> rows(states);
  std::size_t from = 0, choice = 0, to = 0;
  double number = 0;
  for (std::string line; std::getline(transitions >> std::ws, line); --count) {
    std::istringstream(line) >> from >> choice >> to >> number;
    if (choice == rows.at(from).size()) rows[from].emplace_back(), --choices;
    rows[from].at(choice).emplace_back(to, number);
  }
  CHECK((count == 0 && choices == 0));
  Vector paid(states), values(states);
  for (rewards >> states >> count; rewards >> from >> number; --count) paid.at(from) = number;
  CHECK((count == 0 && std::ranges::min(paid) >= 0));
  for (int sweep = 0; sweep < 100; ++sweep) {
    for (std::size_t s = 0; s < states; ++s) {
      double best = 0;
      for (const auto& row : rows[s]) {
        double sum = 0;
        for (const auto& [next, probability] : row) sum += probability * values.at(next);
        best = std::max(best, sum);
      }
      values[s] = paid[s] + best;
    }
  }
  const std::string labels = read_file("m.lab");
  return values.at(std::stoul(labels.substr(labels.rfind('\n', labels.find(": 0\n")))));
}

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "a model table survives a round trip") {
  Random random(3);
  for (const bool intervals : {false, true}) {
    Model model = coarse_model(random, 6, 2, 3, intervals);
    model.symbols.outputs = Alphabet<Output>({" a,\"b\"", "'x", "=1+1"});
    model.start = {{State(2), 0.25}, {State(4), 0.75}};
    save("first.csv", model);
    succeed("export first.csv --table second.csv");
    const Model back = read_model("second.csv");
    CHECK(back.symbols == model.symbols);
    CHECK(back.start.at(1).state == 4);
    CHECK(back.start.at(1).probability == 0.75);
    const Vector before = optimal_policy(model, 0.9).values;
    const Vector after = optimal_policy(back, 0.9).values;
    for (State state : model.states()) CHECK(after.at(state) == doctest::Approx(before[state]));
    CHECK_FALSE(contains(read_file("second.csv"), ",=1+1"));
  }
}

TEST_CASE_FIXTURE(Sandbox, "a learned hidden model and its table give a controller one value") {
  const std::string folder = XIETA_SOURCE_DIR "/examples/rate_adaptation/";
  succeed(fmt::format("simulate '{}plant.csv' --steps 500 -o log.csv", folder));
  succeed("learn --trace log.csv --learner hidden -o model.json");
  const std::string rewards = fmt::format(" --rewards '{}rewards.csv'", folder);
  succeed("export model.json --table model.csv" + rewards);
  const auto value = [&](const std::string& model) {
    const std::string out =
        xieta(fmt::format("ask {} --controller '{}rule.csv' --discount 0.9", model, folder)).out;
    return std::stod(out.substr(out.rfind(',') + 1));
  };
  CHECK(value("model.csv") == doctest::Approx(value("model.json" + rewards)).epsilon(1e-9));
}

TEST_CASE_FIXTURE(Sandbox, "exported graphs render, and their symbols stay text") {
  write_file("plant.csv",
             "state,input,output,next,probability\n"
             "\"a\"\"]\",\\N,&lt;,b\\,0.5\n\"a\"\"]\",\\N,<b>,b\\,0.5\nb\\,\\N,\"x\ny\",b\\,1\n");
  succeed("export plant.csv --dot plant.dot");
  const std::string model = rendered("plant.dot");
  for (const char* label :
       {">a&quot;]<", ">b\\<", ">\\N:&amp;lt; 0.5<", ">\\N:&lt;b&gt; 0.5<", ">\\N:x␊y 1<"}) {
    CHECK_MESSAGE(contains(model, label), label);
  }

  write_file("rule.csv",
             "state,input,output,next,chance\n7,go,</text>,3,\n7,go,b,3,\n3,\\G,,7,16384\n");
  succeed("export --controller rule.csv --dot rule.dot");
  const std::string rule = rendered("rule.dot");
  for (const char* label : {">7<", ">send \\G<", ">&lt;/text&gt;, b<", ">0.25<"}) {
    CHECK_MESSAGE(contains(rule, label), label);
  }
}

TEST_CASE_FIXTURE(Sandbox, "the total reward in PRISM's files is the discounted value") {
  Random random(5);
  for (int trial = 0; trial < 6; ++trial) {
    Model model = coarse_model(random, 5, 2, 3);
    if (trial % 2 == 1) model.start = {{State(1), 0.5}, {State(3), 0.5}};
    model.branches[0].reward = -20;
    save("m.csv", model);
    CHECK(contains(xieta("export m.csv --prism m --discount 0.75").out, "take 80 off"));
    const Vector values = optimal_policy(model, 0.75).values;
    CHECK(total_reward() - 80 ==
          doctest::Approx(trial % 2 == 1 ? (values[1] + values[3]) / 2 : values[0]));
  }
}

TEST_CASE_FIXTURE(Sandbox, "PRISM's intervals have no lower bound of 0") {
  write_file("m.csv", "state,input,output,next,low,high\na,go on,<1,a,0,0.5\na,go on,b,a,0.5,1\n");
  succeed("export m.csv --prism m");
  CHECK(read_file("m.tra").starts_with(
      "3 3 6\n0 0 1 [1e-12,0.5] in_go_on\n0 0 2 [0.5,1] in_go_on\n"));
  CHECK(read_file("m.lab").ends_with("\"out_b\"\n0: 0\n1: 3 4\n2: 3 5\n"));
}

TEST_CASE_FIXTURE(Sandbox, "export refuses options that it would ignore") {
  write_file("m.csv", tit_for_two_tats_table);
  for (const char* words : {"m.csv", "m.csv --dot d --discount 0.5", "--dot d",
                            "--controller m.csv --table t", "m.csv --table m.csv"}) {
    CHECK_MESSAGE(xieta(std::string("export ") + words).status == 2, words);
  }
}

}  // namespace xieta::test
