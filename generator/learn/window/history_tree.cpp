#include "learn/window/history_tree.hpp"

#include <absl/container/inlined_vector.h>

#include "domain/error.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_histories = 5'000'000;

}  // namespace

HistoryTree::HistoryTree(const Window& window, bool full)
    : window_(window), full_(full), nodes_{{History(0), 0, 0, full && window.depth() > 0}} {}

Window HistoryTree::window_used() const {
  std::size_t depth = 0;
  for (const Entry& node : nodes_) {
    depth = std::max<std::size_t>(depth, node.split ? node.length + 1 : 0);
  }
  return {std::min(window_.inputs,
                   std::max<std::size_t>(depth + (window_.sees_current_input() ? 1 : 0), 1)),
          std::min(window_.outputs, depth), window_.delay};
}

History HistoryTree::extend(History history, Token older) {
  const auto [place, added] = children_.try_emplace({history, older}, History(size()));
  if (!added) return place->second;
  if (size() == max_histories) {
    throw BadInput("the log has over {} different histories; use a shorter --history",
                   max_histories);
  }
  const std::uint16_t length = nodes_[history].length + 1;
  nodes_.push_back(
      {history, older, length, full_ && length < window_.depth() && older != reset_token});
  return place->second;
}

History HistoryTree::start(bool from_reset) {
  return from_reset && is_split(History(0)) ? extend(History(0), reset_token) : History(0);
}

template <class Child>
History HistoryTree::descend(History history, Step step, Child child) const {
  absl::InlinedVector<Token, 32> oldest_first;
  for (; history != 0; history = suffix(history)) oldest_first.push_back(nodes_[history].oldest);
  oldest_first.push_back(token(window_, step, 0));

  History result(0);
  for (std::size_t age = 0; age < oldest_first.size() && is_split(result); ++age) {
    const Token past = oldest_first[oldest_first.size() - 1 - age];
    const Step remembered{Input(past >> 16U), Output(past & 0xFFFFU)};
    const std::optional<History> longer =
        child(result, past == reset_token ? past : token(window_, remembered, age));
    if (!longer) break;
    result = *longer;
  }
  return result;
}

History HistoryTree::shift(History history, Step step) {
  return descend(history, step, [&](History from, Token older) { return extend(from, older); });
}

History HistoryTree::longest_known(History history, Step step) const {
  return descend(history, step, [&](History from, Token older) {
    const auto found = children_.find(std::pair<std::uint32_t, Token>(from, older));
    return found == children_.end() ? std::nullopt : std::optional(found->second);
  });
}

}  // namespace xieta
