#include "learn/selection.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

/// A hidden model's losses on four blocks, which lie `swing` above and below their mean in turn.
Finisher finisher_with(std::size_t method, double excess_loss, double swing) {
  Finisher finisher{.method = method, .excess_loss = excess_loss};
  finisher.fit.learned.fitted.model =
      make_plant(numbered_symbols(1, 1), 1, [](std::size_t, std::size_t) {
        return std::vector<Branch>{{Output(0), State(0), 1}};
      });
  finisher.losses = {
      {excess_loss + swing, excess_loss - swing, excess_loss + swing, excess_loss - swing}};
  return finisher;
}

double weight_of_runner_up(double excess_loss, double swing) {
  const std::vector finishers{finisher_with(0, 0, 0), finisher_with(1, excess_loss, swing)};
  const std::vector<Member> members = choose_members(finishers, 100'000'000);
  return members.size() == 1 ? 0 : members[1].weight / members[0].weight;
}

}  // namespace

TEST_CASE("a rival's weight falls with its paired standard errors behind the best") {
  const double standard_error = 0.03 / std::sqrt(3);
  CHECK(weight_of_runner_up(4 * standard_error, 0.03) == doctest::Approx(std::exp(-1)));
  CHECK(weight_of_runner_up(20 * standard_error, 0.03) == 0);
}

TEST_CASE("a close rival stays in the mixture, however sure a long log is of its rank") {
  CHECK(weight_of_runner_up(0.002, 0) == doctest::Approx(std::exp(-0.002 / 0.005)));
}

}  // namespace xieta::test
