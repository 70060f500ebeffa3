#include "emit/test_vectors.hpp"

#include <doctest/doctest.h>

#include <set>

#include "domain/error.hpp"
#include "tests/support/sample_controller.hpp"

namespace xieta::test {

TEST_CASE("vectors take every reachable transition, also where there is no way back") {
  Random random(3);
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    const std::size_t nodes = 1 + random.below(30);
    const std::size_t outputs = 1 + random.below(4);
    Controller controller = sample_controller(random, nodes, sample_symbols(3, outputs));
    // The last node absorbs, and one more cannot be reached.
    for (Output output : ids<Output>(outputs)) {
      controller.next(Node(nodes - 1), output) = Node(nodes - 1);
      controller.edges.emplace_back(0);
    }
    controller.inputs.emplace_back(0);

    const TestVectors vectors = derive_vectors(controller, controller);
    std::set<std::pair<std::size_t, std::size_t>> taken;
    Node node;
    bool agrees = true;
    for (std::size_t i = 0; i < vectors.events.size(); ++i) {
      const bool reset = vectors.events[i] == vectors.reset_event;
      if (!reset) taken.emplace(node, vectors.events[i]);
      node = reset ? Node(0) : controller.next(node, Output(vectors.events[i]));
      agrees = agrees && vectors.expected_states[i] == node &&
               vectors.expected_inputs[i] == controller.inputs[node];
    }
    CHECK(agrees);
    CHECK(taken.size() == nodes * outputs);
  }
}

TEST_CASE("vectors too long for any device are refused") {
  // Each transition back to the start costs a walk along the whole counter.
  Random random(4);
  Controller counter = sample_controller(random, 5000, sample_symbols(2, 2));
  for (Node node : counter.nodes()) counter.next(node, Output(1)) = Node(0);
  CHECK_THROWS_AS(derive_vectors(counter, counter), BadInput);
}

}  // namespace xieta::test
