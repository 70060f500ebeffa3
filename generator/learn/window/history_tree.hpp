#pragma once

#include <absl/container/flat_hash_map.h>

#include <cstdint>
#include <vector>

#include "domain/traces.hpp"

namespace xieta {

/// y(t) depends on x(t - delay) .. x(t - delay - inputs + 1) and on y(t - 1) .. y(t - outputs).
struct Window {
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::size_t delay = 0;

  /// One step of delay is part of the history. The rest is taken out of the log and put back into
  /// the model (learn/delay.hpp), so that inputs in flight do not divide the evidence.
  std::size_t steps_in_flight() const { return inputs == 0 || delay == 0 ? 0 : delay - 1; }
  bool sees_current_input() const { return inputs > 0 && delay == 0; }
  std::size_t past_inputs() const { return inputs - (sees_current_input() ? 1 : 0); }
  std::size_t depth() const { return std::max(past_inputs(), outputs); }
};

/// As much of one past step as the window remembers.
using Token = std::uint32_t;
inline constexpr Token reset_token = ~Token{0};

/// `age` is 0 for the latest step.
inline Token token(const Window& window, Step step, std::size_t age) {
  return (age < window.past_inputs() ? step.input << 16U : 0) |
         (age < window.outputs ? step.output : Output());
}

using History = Id<struct HistoryKind>;

/// The histories that occur, newest step first, so that a history's parent is its longest proper
/// suffix. History 0 is the empty one. A history just after a reset ends in reset_token.
class HistoryTree {
 public:
  /// With `full`, every history shorter than the window is told apart further. Without, only those
  /// passed to split() are.
  HistoryTree(const Window& window, bool full);

  const Window& window() const { return window_; }
  /// As much of the window as the longest history reaches.
  Window window_used() const;
  std::size_t size() const { return nodes_.size(); }
  History suffix(History history) const { return nodes_[history].suffix; }
  bool is_split(History history) const { return nodes_[history].split; }
  bool follows_reset(History history) const { return nodes_[history].oldest == reset_token; }

  void split(History history) { nodes_[history].split = true; }
  /// The history that goes one step further back. Adds it if it is new.
  History extend(History history, Token older);

  /// Where a run starts.
  History start(bool from_reset);
  /// The shift operator. Adds the result if it is new.
  History shift(History history, Step step);
  /// The longest suffix of the shifted history that the tree has.
  History longest_known(History history, Step step) const;

 private:
  template <class Child>
  History descend(History history, Step step, Child child) const;

  struct Entry {
    History suffix;
    Token oldest;
    std::uint16_t length;
    bool split;
  };
  Window window_;
  bool full_;
  std::vector<Entry> nodes_;
  absl::flat_hash_map<std::pair<std::uint32_t, Token>, History> children_;
};

}  // namespace xieta
