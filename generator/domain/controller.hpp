#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "domain/alphabet.hpp"
#include "domain/ids.hpp"

namespace xieta {

/// Chances are whole numbers out of this, so that a device draws exactly what was evaluated.
inline constexpr std::uint32_t certain = 65'536;

/// On arriving in a node, by an edge or a reset, the controller may go straight on to another. It
/// draws once, so that node's own detours do not apply.
struct Detour {
  Node to;
  std::uint16_t chance = 0;  ///< Above 0. Those of one node sum to less than `certain`.
};

/// η as a total Moore machine. A node names the input to send, and the plant's output picks the
/// next node. It starts in node 0.
struct Controller {
  Symbols symbols;
  std::vector<Input> inputs;  ///< By node.
  std::vector<Node> edges;    ///< By node, then output.
  /// By node. Empty unless a budget made the controller randomised.
  std::vector<std::vector<Detour>> detours;
  /// By node, the input that was really sent, and output. Empty unless overrides were asked for.
  std::vector<Node> overrides;

  std::size_t size() const { return inputs.size(); }
  auto nodes() const { return ids<Node>(size()); }
  Node next(Node node, Output output) const {
    return edges[node * symbols.outputs.size() + output];
  }
  Node& next(Node node, Output output) { return edges[node * symbols.outputs.size() + output]; }

  bool is_randomised() const { return !detours.empty(); }
  std::span<const Detour> detours_from(Node node) const {
    return is_randomised() ? detours[node] : std::span<const Detour>();
  }
  std::size_t most_detours() const;
  /// Where a device is once it has arrived in `node` and rolled these dice.
  Node landing(Node node, std::uint32_t& dice) const;

  /// Calls `visit` with each node that an arrival in `node` can end in, and its probability.
  template <class Visit>
  void for_each_landing(Node node, Visit visit) const {
    double left = certain;
    for (const auto& [to, chance] : detours_from(node)) {
      visit(to, 1.0 * chance / certain);
      left -= chance;
    }
    visit(node, left / certain);
  }
};

}  // namespace xieta
