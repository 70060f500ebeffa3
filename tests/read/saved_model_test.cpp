#include <absl/strings/str_replace.h>
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include <sstream>

#include "emit/saved_model.hpp"
#include "read/model_file.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

// As releases wrote them. They are never written again: every release must open them.
constexpr const char* tracked = XIETA_SOURCE_DIR "/tests/read/format_1/tracked.json";
constexpr const char* hidden = XIETA_SOURCE_DIR "/tests/read/format_1/hidden.json";
constexpr const char* twinned = XIETA_SOURCE_DIR "/tests/read/format_1/twins.json";

// The output is `ok` nine times in ten if the input of three steps before was `send`, and otherwise
// twice. Sending takes an energy of 2, and waiting 0.5.
constexpr const char* delayed_1 = XIETA_SOURCE_DIR "/tests/read/format_1/delayed.json";
constexpr const char* delayed_2 = XIETA_SOURCE_DIR "/tests/read/format_2/delayed.json";

nlohmann::json verdict_on(const char* model, std::string_view options) {
  write_file("m.json", read_file(model));
  const Outcome outcome =
      xieta(fmt::format("generate {} --model m.json -o p.h --summary s.json", options));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return nlohmann::json::parse(read_file("s.json"));
}

}  // namespace

TEST_CASE_FIXTURE(Sandbox, "a tracked model of format 1 keeps its bins and measurements") {
  const Ensemble ensemble = read_model_file(tracked);
  const auto [model, means] = expanded(ensemble.components, ensemble, ensemble.symbols);
  CHECK(is_tracked(model));
  CHECK(model.size() == 3);
  CHECK(model.fallback == std::vector(3, State(0)));
  CHECK(model.symbols.inputs.names() == std::vector<std::string>{"low", "high"});
  CHECK(ensemble.coding.output.at(0) == Field{"rssi", {"weak", "good", "lost"}, Bins{1, {-755}}});

  // Its log sent `low` 196 times. 73 answers were `weak`, and those steps took 87.04 mJ.
  const Branch& weak = model.branches.at(0);
  CHECK(weak.next == 2);
  CHECK(weak.evidence == 73);
  CHECK(weak.probability == doctest::Approx(73.0 / 196));
  CHECK(means.at("energy_mj").at(0) == doctest::Approx(87.04 / 73));
  CHECK(means.at("energy_mj").at(17) == 3.0981821282401096);
}

TEST_CASE_FIXTURE(Sandbox, "a hidden model of format 1 predicts what it did") {
  const Model model = read_model(hidden);
  CHECK_FALSE(is_tracked(model));
  CHECK(model.size() == 21);
  CHECK(model.branches.size() == 124);
  const Input send = model.symbols.inputs.find("send").value();
  const Output ack = model.symbols.outputs.find("ack").value();
  double two_acks = 0;
  for (const auto& [state, probability] : model.start) {
    for (const Branch& first : model.row(state, send)) {
      for (const Branch& second : model.row(first.next, send)) {
        if (first.output != ack || second.output != ack) continue;
        two_acks += probability * first.probability * second.probability;
      }
    }
  }
  CHECK(two_acks == doctest::Approx(0.44715545267591).epsilon(1e-12));
}

TEST_CASE_FIXTURE(Sandbox, "the twins of format 1 still set the interval") {
  // The whole log succeeded 70% of the time, and its halves 60% and 80%: s is 0.1.
  write_file("m.json", read_file(twinned));
  write_file("pay.csv", "input,output,reward\nsend,ok,1\nsend,lost,0\n");
  CHECK(contains(xieta("generate --model m.json --rewards pay.csv --discount 0.9 -o p.h").out,
                 "0.7 (0.455 to 0.945)"));
}

TEST_CASE_FIXTURE(Sandbox,
                  "a mixture of format 1 is parted into its components, and keeps its verdict") {
  const Ensemble ensemble = read_model_file(hidden);
  CHECK(ensemble.components.size() == 10);
  CHECK(ensemble.components[0].weight ==
        doctest::Approx(0.05979465793069485 + 0.040587231580715546));
  write_file("pay.csv", "input,output,reward\nsend,ack,1\nsend,lost,-2\nwait,idle,0\n");
  const nlohmann::json summary = verdict_on(hidden, "--rewards pay.csv --discount 0.9");
  CHECK(summary["verdict"]["advice"] == "log_more");
  CHECK(summary["value"]["predicted"] == doctest::Approx(2.22).epsilon(0.01));
}

TEST_CASE_FIXTURE(Sandbox,
                  "a model with a delay and a measured cost keeps its figures in either format") {
  write_file("s.toml", "reward = [{output = 'ok', value = 1}, {column = 'energy', scale = -0.1}]");
  write_file("rule.csv", "state,input,output,next\n0,wait,ok,0\n");
  for (const char* model : {delayed_1, delayed_2}) {
    CAPTURE(model);
    const nlohmann::json summary = verdict_on(model, "s.toml --discount 0.95 --baseline rule.csv");
    CHECK(summary["verdict"]["advice"] == (model == delayed_1 ? "try" : "ship"));
    CHECK(summary["verdict"]["basis"] == (model == delayed_1 ? "counts" : "held_out"));
    CHECK(summary["value"]["per_step"]["predicted"] == doctest::Approx(0.654).epsilon(0.001));
    CHECK(summary["rivals"]["baseline"]["gain"]["low"] == doctest::Approx(0.44 * 20).epsilon(0.05));
  }
  CHECK(read_model_file(delayed_1).components.at(0).pools_inputs);
}

TEST_CASE("a model of format 2 is saved again as it was read") {
  const Ensemble ensemble = read_model_file(delayed_2);
  CHECK(ensemble.origin.length() == 1'200);
  CHECK(ensemble.replicates.size() == 12);
  std::ostringstream text;
  write_saved_model(text, ensemble);
  // Keys that the file left out are added, and nothing else changes.
  const auto changes = nlohmann::json::diff(nlohmann::json::parse(read_file(delayed_2)),
                                            nlohmann::json::parse(text.str()));
  for (const auto& change : changes) CHECK_MESSAGE(change["op"] == "add", change.dump());
}

TEST_CASE_FIXTURE(Sandbox, "a damaged model of format 2 is refused with the cause") {
  for (const auto& [from, to, cause] : std::vector<std::array<const char*, 3>>{
           {R"("delay": 2)", R"("delay": 0)", "out of range"},
           {R"("delay": 2)", R"("delay": 65)", "out of range"},
           {R"("delay": 2)", R"("delay": 60)", "in flight"},
           {R"("weight": 1.0)", R"("weight": -1)", "a weight"},
           {"[0.5],", "", "lacks a mean"},
           {"[1,0,249,[]]", "[1,0,249,[2]]", "out of range"},
           {"[1,0,249,[]]", "[1,2,249,[]]", "out of range"},
           {R"("components")", R"("parts")", "no components"}}) {
    write_file("m.json", absl::StrReplaceAll(read_file(delayed_2), {{from, to}}));
    CHECK_THROWS_WITH(read_model("m.json"), doctest::Contains(cause));
  }
}

TEST_CASE_FIXTURE(Sandbox, "a saved model's keys may come in any order, among unknown ones") {
  write_file("m.json", R"({"states": [{"branches": [[0, 1, 0, 1, 7, 2, 3.5]], "x": [[1]]}],
    "measured": ["mj"], "start": [[0, 1]], "outputs": ["y", "z"], "inputs": ["a"], "version": 1,
    "format": "xieta-model"})");
  const Ensemble ensemble = read_model_file("m.json");
  const auto [model, means] = expanded(ensemble.components, ensemble, ensemble.symbols);
  CHECK(model.row(State(0), Input(0))[0].reward == 2);
  CHECK(means.at("mj") == std::vector{3.5});
}

TEST_CASE_FIXTURE(Sandbox, "a damaged saved model is refused with the cause") {
  struct Case {
    const char *from, *to, *cause;
  };
  for (const Case& damage : std::vector<Case>{
           {"xieta-model", "other", "not a saved model"},
           {R"("version": 1,)", R"("version": 3, "states": [[]],)", "has format 3"},
           {R"("version": 1)", R"("version": 1e300)", "upgrade xieta"},
           {R"("high")", R"("h\u0000")", "a symbol is empty, too long or no text"},
           {"[0,0,2,", "[0,0,3,", "an index is out of range"},
           {"[0,0,2,", "[0,0,4294967298,", "an index is out of range"},
           {"[0,0,2,", "[0,3,2,", "out of order"},
           {"[1,2,1,0.049", "[2,2,1,0.049", "do not sum to 1"},
           {",3.1100000000000003]", "]", "a branch lacks a mean"},
           {"[[0,1.0]]", "[[3,1.0]]", "a start is out of range"},
           {R"("fallback":0)", R"("fallback":1)", "a fallback comes after"},
           {"[-755]", "[1e300]", "edges are not rising whole numbers"},
           {"\n}", "\xFF", "parse error at line 14"},
       }) {
    write_file("m.json", absl::StrReplaceAll(read_file(tracked), {{damage.from, damage.to}}));
    CHECK_THROWS_WITH(read_model("m.json"), doctest::Contains(damage.cause));
  }
}

}  // namespace xieta::test
