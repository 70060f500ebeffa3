#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "domain/traces.hpp"

namespace xieta {

/// A log's episodes as a tree of counted events, which folding turns into a graph. It takes 16
/// bytes for each distinct prefix. A node is numbered as the edge that first led to it; node 0 is
/// the root.
class PrefixTree {
 public:
  using Index = std::uint32_t;
  static constexpr Index none = 0;  ///< No edge has this number.

  struct Edge {
    Index sibling = none;  ///< Siblings are sorted by event.
    Index first = none;    ///< The first edge out of the node of this number.
    std::uint32_t count = 0;
    Event event;
  };

  /// `renumbered` must put the events of one input side by side.
  void add(std::span<const Event> episode, const std::vector<Event>& renumbered);

  const Edge& operator[](Index index) const { return edges_[index]; }
  std::size_t size() const { return edges_.size(); }

  /// Moves the counts and subtrees of `from` into `into`. `follow(edge)` is the node that an edge
  /// leads to now.
  template <class Follow>
  void fold(Index into, Index from, const Follow& follow) {
    for (std::vector<std::pair<Index, Index>> open{{into, from}}; !open.empty();) {
      const auto [kept, dropped] = open.back();
      open.pop_back();
      for (Index edge = std::exchange(edges_[dropped].first, none); edge != none;) {
        const Index sibling = edges_[edge].sibling;
        Index& place = place_of(kept, edges_[edge].event);
        if (place != none && edges_[place].event == edges_[edge].event) {
          edges_[place].count += edges_[edge].count;
          open.emplace_back(follow(place), edge);
        } else {
          edges_[edge].sibling = std::exchange(place, edge);
        }
        edge = sibling;
      }
    }
  }

 private:
  /// The link at which `event` stands among a node's edges, or would.
  Index& place_of(Index node, Event event) {
    Index* link = &edges_[node].first;
    while (*link != none && edges_[*link].event < event) link = &edges_[*link].sibling;
    return *link;
  }

  std::vector<Edge> edges_{1};
};

}  // namespace xieta
