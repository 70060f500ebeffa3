#include "plan/minimize.hpp"

#include <doctest/doctest.h>

#include <set>

#include "domain/unfold.hpp"
#include "support/random.hpp"
#include "tests/support/plants.hpp"

namespace xieta::test {
namespace {

Controller pruned(const Controller& controller) {
  return unfold(
      controller.symbols, Node(0), [&](Node node) { return controller.inputs[node]; },
      [&](Node node, Step step) { return controller.next(node, step.output); });
}

/// Explores every pair of nodes that some sequence of outputs reaches.
bool behave_alike(const Controller& a, Node from_a, const Controller& b, Node from_b) {
  std::set<std::pair<Node, Node>> seen{{from_a, from_b}};
  for (std::vector open(seen.begin(), seen.end()); !open.empty();) {
    const auto [p, q] = open.back();
    open.pop_back();
    if (a.inputs[p] != b.inputs[q]) return false;
    for (Output y : a.symbols.outputs.all()) {
      const std::pair next(a.next(p, y), b.next(q, y));
      if (seen.insert(next).second) open.push_back(next);
    }
  }
  return true;
}

}  // namespace

TEST_CASE("minimising keeps behaviour and leaves no two nodes alike") {
  Random random(1);
  std::size_t removed = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Controller controller{numbered_symbols(1 + random.below(3), 1 + random.below(3))};
    const std::size_t size = 1 + random.below(14);
    while (controller.size() < size) {
      controller.inputs.emplace_back(random.below(controller.symbols.inputs.size()));
      while (controller.edges.size() < controller.size() * controller.symbols.outputs.size()) {
        controller.edges.emplace_back(random.below(size));
      }
    }
    const Controller small = minimized(controller);
    REQUIRE(behave_alike(controller, Node(0), small, Node(0)));
    REQUIRE(pruned(small).size() == small.size());
    for (Node p : small.nodes()) {
      for (Node q : ids<Node>(p)) REQUIRE_FALSE(behave_alike(small, p, small, q));
    }
    removed += pruned(controller).size() - small.size();
  }
  CHECK(removed > 400);
}

TEST_CASE("a long counter that repeats itself is cut to one period") {
  Controller counter{numbered_symbols(2, 1)};
  for (std::size_t i = 0; i < 100'000; ++i) {
    counter.inputs.emplace_back(i % 50'000 == 49'999);
    counter.edges.emplace_back((i + 1) % 100'000);
  }
  CHECK(minimized(counter).size() == 50'000);
}

}  // namespace xieta::test
