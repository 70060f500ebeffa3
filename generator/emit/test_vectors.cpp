#include "emit/test_vectors.hpp"

#include <algorithm>
#include <optional>
#include <set>

#include "domain/error.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_vectors = 4'000'000;

struct Move {
  std::uint32_t event;
  std::uint32_t seed;
};

/// Follows a move as a device would.
Node after(const Controller& controller, Node node, Move move) {
  const bool reset = move.event == controller.symbols.outputs.size();
  return controller.landing(reset ? Node(0) : controller.next(node, Output(move.event)), move.seed);
}

/// By node: a seed for each of the places where an arrival there can end.
std::vector<std::vector<std::uint32_t>> deciding_seeds(const Controller& controller) {
  std::vector<std::vector<std::uint32_t>> seeds(controller.size());
  for (Node node : controller.nodes()) {
    std::set<Node> unseen;
    controller.for_each_landing(node, [&](Node to, double) { unseen.insert(to); });
    for (std::uint32_t seed = 0; seed < certain && !unseen.empty(); ++seed) {
      std::uint32_t dice = seed;
      if (unseen.erase(controller.landing(node, dice)) > 0) seeds[node].push_back(seed);
    }
  }
  return seeds;
}

/// The moves that leave each node, and the shortest ways from a reset.
class Routes {
 public:
  explicit Routes(const Controller& controller)
      : moves_(controller.size()), last_hops_(controller.size()) {
    const auto seeds = deciding_seeds(controller);
    const auto reach = [&](std::optional<Node> from, Move move) {
      const Node next = after(controller, from.value_or(Node(0)), move);
      if (last_hops_[next]) return;
      last_hops_[next] = Hop{from, move};
      reached_.push_back(next);
    };
    const std::uint32_t reset = controller.symbols.outputs.size();
    for (const std::uint32_t seed : seeds[0]) reach(std::nullopt, {reset, seed});
    for (std::size_t done = 0; done < reached_.size();) {
      const Node node = reached_[done++];
      for (std::uint32_t output = 0; output < reset; ++output) {
        for (const std::uint32_t seed : seeds[controller.next(node, Output(output))]) {
          reach(node, moves_[node].emplace_back(Move{output, seed}));
        }
      }
    }
  }

  /// Nearest first.
  const std::vector<Node>& reached() const { return reached_; }
  const std::vector<Move>& from(Node node) const { return moves_[node]; }

  /// Begins with a reset.
  std::vector<Move> to(Node node) const {
    std::vector<Move> moves;
    for (std::optional<Node> at = node; at; at = last_hops_[*at]->from) {
      moves.push_back(last_hops_[*at]->move);
    }
    std::ranges::reverse(moves);
    return moves;
  }

 private:
  struct Hop {
    std::optional<Node> from;
    Move move;
  };

  std::vector<std::vector<Move>> moves_;
  std::vector<Node> reached_;
  std::vector<std::optional<Hop>> last_hops_;
};

}  // namespace

TestVectors derive_vectors(const Controller& controller, const Controller& reference) {
  TestVectors vectors{.reset_event = static_cast<std::uint32_t>(reference.symbols.outputs.size())};
  Node here;
  Node state;
  const auto record = [&](Move move) {
    if (vectors.events.size() == most_vectors) {
      throw BadInput("test vectors for {} states would take over {} steps; leave out --vectors",
                     reference.size(), most_vectors);
    }
    here = after(reference, here, move);
    state = after(controller, state, move);
    vectors.events.push_back(move.event);
    vectors.seeds.push_back(move.seed);
    vectors.expected_states.push_back(state);
    vectors.expected_inputs.push_back(reference.inputs[here]);
  };

  // Take untried transitions until none leaves the node, then start again towards one that is left.
  const Routes routes(reference);
  std::vector<std::size_t> tried(reference.size());
  for (Node target : routes.reached()) {
    while (tried[target] < routes.from(target).size()) {
      for (const Move move : routes.to(target)) record(move);
      while (tried[here] < routes.from(here).size()) record(routes.from(here)[tried[here]++]);
    }
  }
  return vectors;
}

}  // namespace xieta
