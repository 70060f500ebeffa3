// Section 5.1 of Griffin and Paulson, through the command line.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "read/tables.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {
namespace {

struct Paper : Sandbox {
  Paper() {
    write_file("plant.csv", tit_for_two_tats_table);
    write_file("rewards.csv", dilemma_rewards_table);
  }

  static nlohmann::json summary_of(const std::string& command) {
    const Outcome outcome =
        xieta(command + " --history 2,2 --delay 1 --trace log.csv --summary s.json");
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
    return nlohmann::json::parse(read_file("s.json"));
  }

  static void check_reduction(const std::string& options) {
    const nlohmann::json model = summary_of("learn -o model.json " + options)["model"];
    CHECK(model["histories"] == 10);
    CHECK(model["clusters"] == 2);
    CHECK(model["reduced_states"] == 3);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Paper, "every test finds 10 histories, 2 clusters and 3 states") {
  for (const char* resets : {"", "--episode-length 20"}) {
    REQUIRE(xieta(fmt::format("simulate plant.csv --steps 2000 -o log.csv {}", resets)).status ==
            0);
    for (const char* test : {"chi-squared", "kolmogorov-smirnov", "multinomial", "euclidean"}) {
      CAPTURE(std::string(test) + resets);
      check_reduction(fmt::format("--test {}", test));
    }
  }
}

TEST_CASE_FIXTURE(Paper,
                  "25 rounds that show all ten histories are enough for the Euclidean test") {
  int complete_logs = 0;
  for (int seed = 1; seed <= 60; ++seed) {
    CAPTURE(seed);
    REQUIRE(xieta(fmt::format("simulate plant.csv --steps 25 --seed {} -o log.csv", seed)).status ==
            0);
    if (summary_of("learn -o model.json")["model"]["histories"] != 10) continue;
    ++complete_logs;
    check_reduction("--test euclidean");
  }
  CHECK(complete_logs >= 5);
}

TEST_CASE_FIXTURE(Paper, "alternation overtakes constant defection between 0.457 and 0.458") {
  REQUIRE(xieta("simulate plant.csv --steps 2000 --episode-length 20 -o log.csv").status == 0);
  for (const char* solver : {"auto", "lp"}) {
    for (const double beta : {0.1, 0.457, 0.458, 0.95}) {
      CAPTURE(beta);
      const nlohmann::json summary =
          summary_of(fmt::format("generate --rewards rewards.csv --smoothing 0 --discount {} "
                                 "--solver {} -o p.hpp --table p.csv",
                                 beta, solver));
      const Controller controller = read_controller("p.csv", tit_for_two_tats().symbols);
      const double value = summary["value"]["predicted"];
      CHECK(summary["controller"]["open_loop"] == true);
      if (beta < 0.4574) {
        CHECK(play(controller, "CCDDD") == "dddddd");
        CHECK(value ==
              doctest::Approx(2 + 2 * beta + 0.5 * beta * beta / (1 - beta)).epsilon(1e-9));
      } else {
        CHECK(play(controller, "CCCCC") == "dcdcdc");
        CHECK(value == doctest::Approx((2 + beta) / (1 - beta * beta)).epsilon(1e-9));
      }
    }
  }
}

}  // namespace xieta::test
