#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace xieta {

/// An index of one kind. It subscripts like an integer, but no other kind converts to it.
template <class Kind, class Integer = std::uint32_t>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : index_(static_cast<Integer>(index)) {}
  constexpr operator std::size_t() const { return index_; }

  template <class Hash>
  friend Hash AbslHashValue(Hash hash, Id id) {
    return Hash::combine(std::move(hash), id.index_);
  }

 private:
  Integer index_ = 0;
};

using Input = Id<struct InputKind>;    ///< What is sent to the plant.
using Output = Id<struct OutputKind>;  ///< What the plant answers.
using State = Id<struct StateKind>;    ///< A state of a model.
using Mode = Id<struct ModeKind>;      ///< A state of the task's automaton.
using Node = Id<struct NodeKind>;      ///< A state of a controller.

/// A range of item(0) .. item(count - 1), for a `for` loop.
template <class Item>
constexpr auto generated(std::size_t count, Item item) {
  struct Range {
    std::size_t index, count;
    Item item;
    constexpr Range begin() const { return *this; }
    constexpr std::size_t end() const { return count; }
    constexpr auto operator*() const { return item(index); }
    constexpr void operator++() { ++index; }
    constexpr bool operator!=(std::size_t last) const { return index != last; }
  };
  return Range{0, count, item};
}

/// `for (Input x : ids<Input>(n))` counts from 0 to n - 1.
template <class I>
constexpr auto ids(std::size_t count) {
  return generated(count, [](std::size_t index) { return I(index); });
}

}  // namespace xieta
