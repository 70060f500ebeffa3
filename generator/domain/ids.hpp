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

/// `for (Input x : ids<Input>(n))` counts from 0 to n - 1.
template <class I>
constexpr auto ids(std::size_t count) {
  struct Iterator {
    std::size_t index;
    constexpr I operator*() const { return I(index); }
    constexpr void operator++() { ++index; }
    constexpr bool operator!=(const Iterator& other) const { return index != other.index; }
  };
  struct Range {
    std::size_t count;
    constexpr Iterator begin() const { return {0}; }
    constexpr Iterator end() const { return {count}; }
  };
  return Range{count};
}

}  // namespace xieta
