#include "plan/minimize.hpp"

#include <numeric>
#include <span>

#include "domain/unfold.hpp"

namespace xieta {
namespace {

/// Blocks of nodes that only ever split. The part split off is the smaller, and gets the next
/// number.
class Partition {
 public:
  explicit Partition(std::size_t size) : place_(size), block_(size, 0), blocks_{{0, 0, size}} {
    for (Node node : ids<Node>(size)) order_.push_back(node);
    std::iota(place_.begin(), place_.end(), 0);
  }

  std::size_t size() const { return blocks_.size(); }
  std::size_t block(Node node) const { return block_[node]; }
  std::span<const Node> members(std::size_t block) const {
    return {order_.data() + blocks_[block].begin, order_.data() + blocks_[block].end};
  }

  /// Parts these distinct nodes from the rest of their blocks.
  void split(std::span<const Node> nodes) {
    for (const Node node : nodes) {
      const std::size_t front = blocks_[block_[node]].marked_end++;
      place_[order_[front]] = place_[node];
      std::swap(order_[front], order_[place_[node]]);
      place_[node] = front;
    }
    for (const Node node : nodes) {
      Block& whole = blocks_[block_[node]];
      const auto [begin, middle, end] = whole;
      whole.marked_end = begin;
      if (middle == begin || middle == end) continue;
      Block smaller{begin, begin, middle};
      whole = {middle, middle, end};
      if (middle - begin > end - middle) std::swap(smaller, whole);
      blocks_.push_back(smaller);
      for (const Node member : members(size() - 1)) block_[member] = size() - 1;
    }
  }

 private:
  struct Block {
    std::size_t begin, marked_end, end;
  };
  std::vector<Node> order_;
  std::vector<std::size_t> place_;
  std::vector<std::size_t> block_;
  std::vector<Block> blocks_;
};

/// Hopcroft's algorithm.
Partition equivalent_nodes(const Controller& controller) {
  const auto& [inputs, outputs] = controller.symbols;
  std::vector<std::vector<Node>> senders(inputs.size());
  std::vector<std::vector<std::pair<Output, Node>>> arrivals(controller.size());
  for (Node node : controller.nodes()) {
    senders[controller.inputs[node]].push_back(node);
    for (Output output : outputs.all()) {
      arrivals[controller.next(node, output)].emplace_back(output, node);
    }
  }
  Partition partition(controller.size());
  for (const auto& nodes : senders) partition.split(nodes);

  std::vector<std::vector<Node>> sources(outputs.size());
  for (std::size_t block = 1; block < partition.size(); ++block) {
    for (const Node node : partition.members(block)) {
      for (const auto& [output, source] : arrivals[node]) sources[output].push_back(source);
    }
    for (auto& nodes : sources) {
      partition.split(nodes);
      nodes.clear();
    }
  }
  return partition;
}

}  // namespace

Controller minimized(const Controller& controller) {
  const Partition partition = equivalent_nodes(controller);
  const auto leader = [&](Node node) { return partition.members(partition.block(node)).front(); };
  return unfold(
      controller.symbols, leader(Node(0)), [&](Node node) { return controller.inputs[node]; },
      [&](Node node, Step step) { return leader(controller.next(node, step.output)); });
}

}  // namespace xieta
