#include "learn/merge/prefix_tree.hpp"

namespace xieta {

void PrefixTree::add(std::span<const Event> episode, const std::vector<Event>& renumbered) {
  Index node = 0;
  for (const Event logged : episode) {
    const Event event = renumbered[logged];
    Index& place = place_of(node, event);
    node = place;
    if (node == none || edges_[node].event != event) {
      const Index sibling = std::exchange(place, size());
      node = size();
      edges_.push_back({sibling, none, 0, event});
    }
    ++edges_[node].count;
  }
}

}  // namespace xieta
