#pragma once

#include <absl/container/flat_hash_map.h>

#include <string>
#include <vector>

#include "markov/sum_product.hpp"

namespace xieta {

/// An imprecise Markov chain and the names of its states.
struct NamedChain {
  Game game;
  std::vector<std::string> names;
  absl::flat_hash_map<std::string, State> states;
};

NamedChain read_chain(const std::string& path);

/// Reads `state,constraint,next,coefficient,bound`, and narrows the chain's rows to match. The rows
/// of one state and constraint say Σ coefficient·p(next) <= bound, unless an optional `relation`
/// column has `>=` or `=`.
void read_constraints(const std::string& path, NamedChain& chain);

/// Reads `state,g,h`, which needs one row for each of the chain's states.
Gamble read_gamble(const std::string& path, const NamedChain& chain);

}  // namespace xieta
