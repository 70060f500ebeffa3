#include <doctest/doctest.h>

#include <sstream>

#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

struct ChainFiles : Sandbox {
  ChainFiles() {
    write_file("chain.csv",
               "state,next,low,high\n"
               "a,a,0.25,0.5\na,goal,0.25,0.5\na,trap,0,0.25\ngoal,goal,1,1\ntrap,trap,1,1\n");
    write_file("gamble.csv", "state,g,h\na,1,0.5\ngoal,0,0.5\ntrap,0,0.5\n");
    write_file("link.csv",
               "state,input,output,next,low,high,reward\n"
               "up,fast,ack,up,0.25,0.75,4\nup,fast,lost,up,0.25,0.75,0\nup,slow,ack,up,1,1,1.5\n");
    write_file("fast.csv", "state,input,output,next\n0,fast,ack,0\n0,fast,lost,0\n");
  }
};

/// The first row of what a command prints.
std::string answer(std::string_view command) {
  const Outcome outcome = xieta(command);
  std::istringstream lines(outcome.out);
  std::string line;
  std::getline(lines, line);
  return std::getline(lines, line) ? line : outcome.err;
}

void check_refused(std::string_view command, std::string_view reason) {
  const Outcome outcome = xieta(command);
  INFO(outcome.err);
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK(contains(outcome.err, reason));
}

}  // namespace

TEST_CASE_FIXTURE(ChainFiles, "infer answers each question by name") {
  CHECK(xieta("infer chain.csv --hitting-time goal").out ==
        "state,lower,upper\na,2,inf\ngoal,0,0\ntrap,inf,inf\n");
  CHECK(answer("infer chain.csv --hitting-time goal,trap") == "a,1.33333333333,2");
  CHECK(answer("infer chain.csv --hitting-time goal --steps 2") == "a,1.5,1.75");
  CHECK(answer("infer chain.csv --hitting-probability goal") == "a,0.5,1");
  CHECK(answer("infer chain.csv --hitting-probability goal --steps 1") == "a,0.25,0.5");
  CHECK(answer("infer chain.csv --until goal --avoid trap --steps 2") == "a,0.375,0.75");
  CHECK(answer("infer chain.csv --until goal --avoid a --steps 2") == "a,0,0");
  CHECK(answer("infer chain.csv --gamble gamble.csv --steps 1") == "a,1,1");
  CHECK(answer("infer chain.csv --gamble gamble.csv --matrix m.csv") ==
        "a,1.14285714286,1.33333333333");
  CHECK(contains(read_file("m.csv"), "state,next,lower,upper\na,a,0.25,0.5\n"));
}

TEST_CASE_FIXTURE(ChainFiles, "constraints narrow a credal set") {
  write_file("c.csv",
             "state,constraint,next,coefficient,relation,bound\n"
             "a,odds,goal,1,=,0\na,odds,trap,-3,=,0\n");
  CHECK(answer("infer chain.csv --constraints c.csv --hitting-probability goal") == "a,0.75,0.75");
}

TEST_CASE_FIXTURE(ChainFiles, "a bad chain, constraint or gamble is refused by row") {
  const auto check = [](const std::string& options, const std::string& table, const char* reason) {
    write_file("bad.csv", table);
    check_refused("infer " + options + " bad.csv", reason);
  };
  const std::string chain = "state,next,low,high\n", gamble = "state,g,h\na,1,1\n",
                    constraints = "state,constraint,next,coefficient,bound\na,c,goal,1,0.3\n";
  check("--hitting-time a", chain + "a,a,0.9,0.8\n", "bad.csv:2: 'low' is above");
  check("--hitting-time a", chain + "a,a,-0.1,1\n", "bad.csv:2: a probability cannot");
  check("--hitting-time a", chain + "a,a,0,1.5\n", "bad.csv:2: a probability is over");
  check("--hitting-time a", chain + "a,a,1,1\nb,a,0,0.9\n", "bad.csv:3: the upper bounds");
  check("--hitting-time a", chain + "a,a,0.6,1\na,b,0.6,1\nb,b,1,1\n", "bad.csv:2: the lower");
  check("--hitting-time a", chain + "a,a,0,1\na,b,0,1\n", "bad.csv:3: state 'b' has no rows");
  check("--hitting-time a", chain + "a,a,0,1\na,a,0,1\n", "bad.csv:3: line 2 has the same");
  check("chain.csv --gamble", gamble + "goal,1,-1\n", "bad.csv:3: 'h' is -1");
  check("chain.csv --gamble", gamble + "gaol,1,1\n", "bad.csv:3: the chain has no state 'gaol'");
  check("chain.csv --gamble", gamble + "a,1,1\n", "bad.csv:3: line 2 has the same");
  check("chain.csv --gamble", gamble + "goal,1,1\n", "state 'trap' has no row");
  check("chain.csv --gamble", gamble + "goal,-1,1\ntrap,0,0\n", "--steps");
  check("chain.csv --gamble", gamble + "goal,1,2\ntrap,0,0\n", "--steps");
  const std::string narrowed = "chain.csv --hitting-time a --constraints";
  check(narrowed, constraints + "a,d,trap,1,0.1\n", "bad.csv:3: with constraint 'd'");
  check(narrowed, constraints + "a,c,trap,1,0.4\n", "bad.csv:3: line 2 makes");
  check(narrowed, constraints + "goal,c,a,1,1\n", "bad.csv:3: the chain has no row");
  check_refused("infer chain.csv --hitting-time gaol", "'gaol'");
  check_refused("infer chain.csv", "give one of");
  check_refused("infer chain.csv --hitting-time goal --steps 1e12", "too long");
}

TEST_CASE_FIXTURE(ChainFiles, "solve is max-min for an interval model") {
  CHECK(xieta("solve link.csv --discount 0.5 --values v.csv --summary s.json").status == 0);
  CHECK(read_file("v.csv") == "state,value,input\nup,3,slow\n");
  CHECK(contains(read_file("s.json"), "\"predicted\": 3.0"));
  write_file("exact.csv",
             "state,input,output,next,probability,reward\n"
             "up,fast,ack,up,0.5,4\nup,fast,lost,up,0.5,0\nup,slow,ack,up,1,1.5\n");
  CHECK(answer("solve exact.csv --discount 0.5") == "up,4,fast");
  CHECK(answer("solve exact.csv --discount 0.5 --solver lp") == "up,4,fast");
  check_refused("solve link.csv --discount 0.5 --solver lp", "use --solver auto");
  check_refused("solve link.csv --discount 1", "--discount");
  check_refused("solve exact.csv --discount 0.5 --confidence 0.9", "needs counts");
}

TEST_CASE_FIXTURE(ChainFiles, "ask bounds a closed loop's time, chance and reward") {
  CHECK(xieta("ask link.csv --controller fast.csv --steps-until ack --chance-of lost --steps 2 "
              "--discount 0.5")
            .out ==
        "question,lower,upper\nsteps,1.333333333,4\nchance,0.4375,0.9375\nreward,2,6\n");
  write_file("once.csv", "state,input,output,next\n0,fast,ack,1\n0,fast,lost,1\n1,slow,ack,1\n");
  CHECK(answer("ask link.csv --controller once.csv --chance-of lost") == "chance,0.25,0.75");
  CHECK(answer("ask link.csv --controller once.csv --steps-until lost") == "steps,inf,inf");
  check_refused("ask link.csv --controller fast.csv --chance-of nak", "choose among ack, lost");
  check_refused("ask link.csv --controller fast.csv", "nothing is asked");
}

TEST_CASE_FIXTURE(ChainFiles, "a saved model is solved and questioned with confidence") {
  write_file("plant.csv",
             "state,input,output,next,probability\ns,fast,ack,s,0.5\ns,fast,lost,s,0.5\n");
  write_file("rewards.csv", "input,output,reward\nfast,ack,1\nfast,lost,0\n");
  REQUIRE(xieta("simulate plant.csv --steps 4000 -o log.csv").status == 0);
  REQUIRE(xieta("learn --trace log.csv --history 1,0 -o m.json").status == 0);
  const auto number = [](const std::string& command) {
    const std::string row = answer(command);
    return std::stod(row.substr(row.find(',') + 1));
  };
  const std::string rewarded = "m.json --rewards rewards.csv --discount 0.9";
  const double robust = number("solve " + rewarded + " --confidence 0.95");
  CHECK(robust > 4.5);
  CHECK(robust < number("solve " + rewarded) - 0.1);
  CHECK(number("ask " + rewarded + " --confidence 0.95 --controller fast.csv") ==
        doctest::Approx(robust));
  CHECK(number("ask plant.csv --controller fast.csv --steps-until ack") == 2);
  check_refused("solve m.json --discount 0.9", "give --rewards");
}

}  // namespace xieta::test
