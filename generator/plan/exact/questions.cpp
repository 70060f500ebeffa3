#include "plan/exact/closed_loop.hpp"

#include "markov/loop.hpp"
#include "markov/sum_product.hpp"

namespace xieta {
namespace {

/// The closed loop with one more state, the last, to which every wanted output leads.
Game stopped_loop(const Model& model, const Controller& controller,
                  const std::vector<bool>& wanted) {
  Loop loop = close_loop(model, controller, 1, Reading::bounds);
  Game& game = loop.game;
  const Index stop = game.size();
  for (std::size_t b = 0; b < game.next.size(); ++b) {
    if (wanted[loop.outputs[b]]) game.next[b] = stop;
  }
  game.is_precise() ? game.add_branch(stop, 1, 0) : game.add_branch(stop, {1, 1}, 0);
  game.end_row();
  game.end_state(1);
  return std::move(game);
}

std::vector<bool> last_state(const Game& game) {
  std::vector<bool> set(game.size());
  set.back() = true;
  return set;
}

Interval from_start(const Model& model, const std::vector<Interval>& expectations) {
  Values low, high;
  for (std::size_t i = 0; i < model.start.size(); ++i) {
    low.push_back(expectations[i].low);
    high.push_back(expectations[i].high);
  }
  return {xieta::from_start(model, low), xieta::from_start(model, high)};
}

}  // namespace

Interval steps_until(const Model& model, const Controller& controller,
                     const std::vector<bool>& wanted) {
  const Game chain = stopped_loop(model, controller, wanted);
  return from_start(model, limits(chain, hitting_time(last_state(chain))).expectations);
}

Interval chance_of(const Model& model, const Controller& controller,
                   const std::vector<bool>& wanted, std::optional<std::uint64_t> steps) {
  const Game chain = stopped_loop(model, controller, wanted);
  const Gamble gamble = until(last_state(chain), std::vector<bool>(chain.size()));
  return from_start(
      model, steps ? expectations(chain, gamble, *steps + 1) : limits(chain, gamble).expectations);
}

}  // namespace xieta
