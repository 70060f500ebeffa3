#include "plan/exact/closed_loop.hpp"

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>

#include "markov/discounted.hpp"
#include "markov/loop.hpp"

namespace xieta {

double controller_value(const Model& model, const Controller& controller, double discount) {
  const Loop loop = close_loop(model, controller, discount, Reading::probabilities);
  return from_start(model, solve_discounted(loop.game).values);
}

/// Pairs that the loop can be in at the same time are merged, and so then are their successors.
/// Sending the same inputs for ever is an equivalence, so no merge asks more than the definition.
bool is_open_loop(const Model& model, const Controller& controller) {
  const Loop loop = close_loop(model, controller, 0, Reading::bounds);
  const Game& game = loop.game;
  boost::disjoint_sets_with_storage<> sets(game.size());
  const auto leader = [&](std::size_t pair) { return sets.find_set(pair); };
  const auto successor = [&](Index pair) { return game.next[game.first_branch[pair]]; };
  const auto merge = [&](Index a, Index b) {
    for (; leader(a) != leader(b); a = successor(a), b = successor(b)) {
      if (controller.inputs[loop.pairs[a].node] != controller.inputs[loop.pairs[b].node]) {
        return false;
      }
      sets.link(leader(a), leader(b));
    }
    return true;
  };
  for (Index start = 1; start < model.start.size(); ++start) {
    if (!merge(0, start)) return false;
  }
  for (Index pair = 0; pair < game.size(); ++pair) {
    for (Index b = game.first_branch[pair]; b < game.first_branch[pair + 1]; ++b) {
      if (!merge(successor(pair), game.next[b])) return false;
    }
  }
  return true;
}

}  // namespace xieta
