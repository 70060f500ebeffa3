#include "markov/loop.hpp"

#include <absl/container/flat_hash_map.h>

#include "domain/error.hpp"
#include "markov/discounted.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_branches = 200'000'000;

/// A number for each key below `keys`, at first 0. An array is much the quicker while it is small.
class Numbers {
 public:
  explicit Numbers(std::size_t keys) : few_(keys <= 1 << 22 ? keys : 0) {}
  Index& operator[](std::size_t key) { return few_.empty() ? many_[key] : few_[key]; }

 private:
  std::vector<Index> few_;
  absl::flat_hash_map<std::size_t, Index> many_;
};

}  // namespace

Loop close_loop(const Model& model, const Controller& controller, double discount,
                Reading reading) {
  return close_loop_within(model, controller, discount, reading, SIZE_MAX).value();
}

std::optional<Loop> close_loop_within(const Model& model, const Controller& controller,
                                      double discount, Reading reading, std::size_t most_pairs) {
  Loop loop;
  Numbers numbers(model.size() * controller.size());
  const auto place = [&](State state, Node node) {
    Index& number = numbers[node * model.size() + state];
    if (number == 0) {
      loop.pairs.push_back({state, node});
      number = loop.pairs.size();
    }
    return number - 1;
  };
  const bool bounded = reading == Reading::bounds && !model.bounds.empty();
  for (const StateWeight& start : model.start) place(start.state, Node(0));
  while (loop.game.size() < loop.pairs.size()) {
    if (loop.pairs.size() > most_pairs) return std::nullopt;
    const Loop::Pair pair = loop.pairs[loop.game.size()];
    for_each_branch(
        model, controller, pair, [&](Node node, const Branch& branch, double probability) {
          const Interval bounds =
              bounded ? model.bounds[model.place(branch)] : Interval{probability, probability};
          if (bounds.high == 0) return;
          const Index next = place(branch.next, controller.next(node, branch.output));
          bounded ? loop.game.add_branch(next, bounds, branch.reward)
                  : loop.game.add_branch(next, probability, branch.reward);
          loop.outputs.push_back(branch.output);
        });
    loop.game.end_row();
    loop.game.end_state(discount);
    if (loop.outputs.size() > max_branches) {
      throw BadInput("the closed loop has over {} branches; use a smaller model or controller",
                     max_branches);
    }
  }
  return loop;
}

Interval value_bounds(const Model& model, const Controller& controller, double discount) {
  Game game = close_loop(model, controller, discount, Reading::bounds).game;
  const double low = from_start(model, solve_discounted(game).values);
  const double high = 0 - from_start(model, solve_discounted(negated(std::move(game))).values);
  return {std::min(low, high), high};
}

double from_start(const Model& model, const Values& values) {
  double mean = 0;
  for (std::size_t i = 0; i < model.start.size(); ++i) {
    if (model.start[i].probability > 0) mean += model.start[i].probability * values[i];
  }
  return mean;
}

}  // namespace xieta
