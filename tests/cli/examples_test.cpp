#include <doctest/doctest.h>
#include <fmt/core.h>

#include "plan/exact/closed_loop.hpp"
#include "read/model_file.hpp"
#include "read/rewards_table.hpp"
#include "read/tables.hpp"
#include "tests/support/sandbox.hpp"

namespace xieta::test {

TEST_CASE_FIXTURE(
    Sandbox, "statistics/each example's log gives most of what there is to gain over its rule") {
  for (const std::string name : {"rate_adaptation", "heater", "rate_limited_peer"}) {
    CAPTURE(name);
    const std::string folder = XIETA_SOURCE_DIR "/examples/" + name;
    CHECK(xieta(fmt::format("simulate '{}/plant.csv' --steps 10000", folder)).out ==
          read_file(folder + "/log.csv"));
    const Outcome outcome =
        xieta(fmt::format("generate --trace '{0}/log.csv' --rewards '{0}/rewards.csv' --discount "
                          "0.99 -o p.hpp --table p.csv",
                          folder));
    REQUIRE_MESSAGE(outcome.status == 0, outcome.err);

    const auto [model, task] = with_rewards(read_model(folder + "/plant.csv"),
                                            read_rewards(folder + "/rewards.csv"), 0.99);
    const Model plant = with_task(model, task);
    const auto value = [&](const std::string& table) {
      return controller_value(plant, read_controller(table, plant.symbols), 0.99);
    };
    // Planned on the true plant, from the same start as the rule.
    REQUIRE(xieta(fmt::format("generate --model '{0}/plant.csv' --rewards '{0}/rewards.csv' "
                              "--discount 0.99 -o p.hpp --table best.csv",
                              folder))
                .status == 0);
    const double rule = value(folder + "/rule.csv");
    CHECK(value("p.csv") - rule > 2.0 / 3 * (value("best.csv") - rule));
  }
}

}  // namespace xieta::test
