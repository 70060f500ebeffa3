#include "markov/occupancy.hpp"

#include <cmath>
#include <numeric>

#include "markov/loop.hpp"
#include "markov/simulation.hpp"
#include "support/matrix.hpp"

namespace xieta {
namespace {

/// A loop is iterated only if the work pays for this many sweeps. It is also about the work of one
/// simulated step.
constexpr double fewest_sweeps = 100;

/// By pair. It iterates the lazy chain (1 - a) P + a I, which settles even if P is periodic, and
/// has the same occupancy at the discount β / (1 - a + a β).
Values shares_of(const Loop& loop, const Model& model, double discount, double work) {
  constexpr double laziness = 0.25, settled = 1e-7;
  const double lazy_discount = discount / (1 - laziness + laziness * discount);
  const Game& chain = loop.game;
  Values shares(chain.size()), now(chain.size()), next(chain.size());
  for (std::size_t i = 0; i < model.start.size(); ++i) now[i] += model.start[i].probability;
  double left = 1;  // the share of the steps still to come
  for (double change = 1; left * change > settled && work > 0; work -= chain.next.size()) {
    add_scaled(shares, left * (1 - lazy_discount), now);
    left *= lazy_discount;
    std::ranges::fill(next, 0);
    for (Index pair = 0; pair < chain.size(); ++pair) {
      for (Index b = chain.first_branch[pair]; b < chain.first_branch[pair + 1]; ++b) {
        next[chain.next[b]] += now[pair] * chain.low[b];
      }
    }
    change = 0;
    for (Index pair = 0; pair < chain.size(); ++pair) {
      change += std::abs(next[pair] - now[pair]);
      now[pair] = laziness * now[pair] + (1 - laziness) * next[pair];
    }
  }
  add_scaled(shares, left, now);
  return shares;
}

}  // namespace

std::vector<Visit> occupancy(const Model& model, const Controller& controller, double discount,
                             double work) {
  const double row_length = 1.0 * model.branches.size() / (model.row_starts.size() - 1);
  const std::optional<Loop> loop = close_loop_within(
      model, controller, discount, Reading::probabilities, work / fewest_sweeps / row_length);
  if (!loop) return sampled_occupancy(model, controller, discount, work / fewest_sweeps, 1);
  const Values shares = shares_of(*loop, model, discount, work);
  std::vector<Visit> visits;
  for (std::size_t i = 0; i < shares.size(); ++i) {
    controller.for_each_landing(loop->pairs[i].node, [&](Node node, double chance) {
      if (shares[i] > 0) visits.push_back({loop->pairs[i].state, node, shares[i] * chance});
    });
  }
  return visits;
}

std::vector<Visit> sampled_occupancy(const Model& model, const Controller& controller,
                                     double discount, std::size_t steps, std::uint64_t seed) {
  std::vector<Visit> visits;
  visits.reserve(steps);
  simulate(model, {steps, 1 / (1 - discount), seed, &controller}, [&](const SimulatedStep& step) {
    visits.push_back({step.state, step.node, 1.0 / steps});
  });
  return visits;
}

DrawnLoop with_drawn_inputs(Model model, const std::function<double(State, Input)>& odds) {
  const std::size_t inputs = model.symbols.inputs.size();
  std::vector<std::size_t> row_starts{0};
  std::vector<double> chances(inputs);
  for (State state : model.states()) {
    for (Input input : ids<Input>(inputs)) {
      chances[input] = model.row(state, input).empty() ? 0 : odds(state, input);
    }
    const double total = std::reduce(chances.begin(), chances.end());
    for (Input input : ids<Input>(inputs)) {
      const double chance = chances[input] / total;
      const std::size_t row = model.row_index(state, input);
      for (std::size_t b = model.row_starts[row]; b < model.row_starts[row + 1]; ++b) {
        model.branches[b].probability *= chance;
        if (model.bounds.empty()) continue;
        model.bounds[b] = {chance * model.bounds[b].low, chance * model.bounds[b].high};
      }
    }
    row_starts.push_back(model.row_starts[(state + 1) * inputs]);
  }
  model.row_starts = std::move(row_starts);
  model.symbols.inputs = Alphabet<Input>({"any"});
  Controller controller{model.symbols, {Input(0)}, std::vector<Node>(model.symbols.outputs.size())};
  return {std::move(model), std::move(controller)};
}

}  // namespace xieta
