#pragma once

#include <vector>

#include "domain/alphabet.hpp"
#include "domain/ids.hpp"

namespace xieta {

/// η as a total Moore machine. A node names the input to send, and the plant's output picks the
/// next node. It starts in node 0.
struct Controller {
  Symbols symbols;
  std::vector<Input> inputs;  ///< By node.
  std::vector<Node> edges;    ///< By node, then output.

  std::size_t size() const { return inputs.size(); }
  auto nodes() const { return ids<Node>(size()); }
  Node next(Node node, Output output) const {
    return edges[node * symbols.outputs.size() + output];
  }
  Node& next(Node node, Output output) { return edges[node * symbols.outputs.size() + output]; }
};

}  // namespace xieta
