#pragma once

#include <absl/container/flat_hash_map.h>

#include <vector>

namespace xieta {

/// Numbers keys as they first come. Reading it back in order while adding successors is a breadth
/// first search.
template <class Key, class Number = std::size_t>
class Numbering {
 public:
  Number operator()(const Key& key) {
    const auto [place, added] = numbers_.try_emplace(key, Number(keys_.size()));
    if (added) keys_.push_back(key);
    return place->second;
  }

  bool contains(const Key& key) const { return numbers_.contains(key); }
  std::size_t size() const { return keys_.size(); }
  Key operator[](std::size_t number) const { return keys_[number]; }
  const std::vector<Key>& keys() const { return keys_; }

 private:
  std::vector<Key> keys_;
  absl::flat_hash_map<Key, Number> numbers_;
};

}  // namespace xieta
