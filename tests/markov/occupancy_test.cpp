#include "markov/occupancy.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "plan/exact/closed_loop.hpp"
#include "tests/support/plants.hpp"
#include "tests/support/sample_controller.hpp"

namespace xieta::test {

TEST_CASE("the occupancy of a ring has its closed form, though the ring never settles") {
  constexpr std::size_t size = 5;
  const Model ring = make_plant(numbered_symbols(1, 1), size, [](std::size_t state, std::size_t) {
    return std::vector<Branch>{{Output(0), State((state + 1) % size), 1}};
  });
  for (const double discount : {0.5, 0.9999}) {
    const auto visits = occupancy(ring, {ring.symbols, {Input(0)}, {Node(0)}}, discount, 1e4);
    REQUIRE(visits.size() == size);
    for (const auto& [state, node, share] : visits) {
      CHECK(share == doctest::Approx((1 - discount) * std::pow(discount, +state) /
                                     (1 - std::pow(discount, size))));
    }
  }
}

TEST_CASE("rewards weighed by the occupancy give the solver's value, iterated or sampled") {
  Random random(7);
  for (int trial = 0; trial < 10; ++trial) {
    const Model model = coarse_model(random, 6, 2, 3);
    const Controller controller = sample_controller(random, 4, model.symbols);
    const auto value_by = [&](const std::vector<Visit>& visits) {
      double mean = 0;
      for (const auto& [state, node, share] : visits) {
        for (const Branch& branch : model.row(state, controller.inputs[node])) {
          mean += share * branch.probability * branch.reward;
        }
      }
      return mean / (1 - 0.9);
    };
    const double value = controller_value(model, controller, 0.9);
    CHECK(value_by(occupancy(model, controller, 0.9, 1e6)) == doctest::Approx(value));
    CHECK(value_by(sampled_occupancy(model, controller, 0.9, 100'000, 1)) ==
          doctest::Approx(value).epsilon(0.05));
  }
}

}  // namespace xieta::test
