#include "emit/test_vectors.hpp"

#include <algorithm>
#include <optional>

#include "domain/error.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_vectors = 4'000'000;

/// The shortest ways from node 0.
class Routes {
 public:
  explicit Routes(const Controller& controller) : last_hops_(controller.size()) {
    for (std::size_t i = 0; i < reached_.size(); ++i) {
      for (Output output : controller.symbols.outputs.all()) {
        const Node next = controller.next(reached_[i], output);
        if (next == 0 || last_hops_[next]) continue;
        last_hops_[next] = Hop{reached_[i], output};
        reached_.push_back(next);
      }
    }
  }

  /// Nearest first.
  const std::vector<Node>& reached() const { return reached_; }

  std::vector<Output> to(Node node) const {
    std::vector<Output> outputs;
    for (auto hop = last_hops_[node]; hop; hop = last_hops_[hop->from]) {
      outputs.push_back(hop->output);
    }
    std::ranges::reverse(outputs);
    return outputs;
  }

 private:
  struct Hop {
    Node from;
    Output output;
  };

  std::vector<Node> reached_{Node(0)};
  std::vector<std::optional<Hop>> last_hops_;
};

}  // namespace

TestVectors derive_vectors(const Controller& controller, const Controller& reference) {
  const std::uint32_t outputs = reference.symbols.outputs.size();
  TestVectors vectors{.reset_event = outputs};
  Node here;
  Node state;
  const auto record = [&](std::uint32_t event) {
    if (vectors.events.size() == most_vectors) {
      throw BadInput("test vectors for {} states would take over {} steps; leave out --vectors",
                     reference.size(), most_vectors);
    }
    const bool reset = event == vectors.reset_event;
    here = reset ? Node(0) : reference.next(here, Output(event));
    state = reset ? Node(0) : controller.next(state, Output(event));
    vectors.events.push_back(event);
    vectors.expected_states.push_back(state);
    vectors.expected_inputs.push_back(reference.inputs[here]);
  };

  // Take untried transitions until none leaves the node, then start again towards one that is left.
  const Routes routes(reference);
  std::vector<std::uint32_t> tried(reference.size());
  for (Node target : routes.reached()) {
    while (tried[target] < outputs) {
      record(vectors.reset_event);
      for (Output output : routes.to(target)) record(output);
      while (tried[here] < outputs) record(tried[here]++);
    }
  }
  return vectors;
}

}  // namespace xieta
