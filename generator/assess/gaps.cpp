#include "assess/stages.hpp"

#include <algorithm>
#include <map>

#include "markov/simulation.hpp"

namespace xieta {
namespace {

constexpr std::size_t most_gaps = 3;
constexpr std::size_t remembered_steps = 3;
constexpr std::size_t simulated_steps = 20'000;

struct Reliance {
  double visits = 0;
  double unseen = 0;  ///< unseen_chance(), summed over the visits.
};

}  // namespace

// A hidden state has no name that a user could aim for, so a situation is the last few steps.
std::vector<CoverageGap> widest_gaps(const Model& model, const std::vector<Controller>& controllers,
                                     double discount) {
  using History = std::vector<std::pair<Input, Output>>;
  const std::vector<double> unseen = unseen_chances(model);
  std::map<std::pair<History, Input>, Reliance> reliances;
  for (const Controller& controller : controllers) {
    History history;
    std::size_t current = 0;
    simulate(model, {simulated_steps, 1 / (1 - discount), 1, &controller},
             [&](const SimulatedStep& step) {
               const auto& [episode, state, node, input, taken] = step;
               if (std::exchange(current, episode) != episode) history.clear();
               Reliance& reliance = reliances[{history, input}];
               ++reliance.visits;
               reliance.unseen += unseen[model.row_index(state, input)];
               if (history.size() == remembered_steps) history.erase(history.begin());
               history.emplace_back(input, taken.output);
             });
  }

  std::vector<CoverageGap> gaps;
  while (gaps.size() < most_gaps && !reliances.empty()) {
    const auto worst = std::ranges::max_element(
        reliances, {}, [](const auto& entry) { return entry.second.unseen; });
    const auto& [situation, reliance] = *worst;
    if (reliance.unseen == 0) break;
    CoverageGap& gap = gaps.emplace_back();
    for (const auto& [input, output] : situation.first) gap.history.push_back({input, output});
    gap.input = situation.second;
    gap.tries = reliance.visits / reliance.unseen - 1;
    reliances.erase(worst);
  }
  return gaps;
}

}  // namespace xieta
