#include "assess/drift/drift.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "markov/replay.hpp"
#include "support/matrix.hpp"

namespace xieta {
namespace {

constexpr std::size_t block_count = 40, shortest_block = 100, longest_block = 2'000;
/// A real change also makes the error swing, on up to two blocks at each of its ends. So that
/// it cannot pass for noise, that many of the largest swings may raise the ratio only so far.
constexpr std::size_t swings_of_a_change = 4;
constexpr double most_from_a_change = 3;

/// One output after one input, in one block.
struct Block {
  double tries = 0;
  double seen = 0;
  double expected = 0;

  double error() const { return (seen - expected) / tries; }
};

class Swings {
 public:
  void add(const Block& block) {
    if (block.tries == 0) return;
    const Block before = std::exchange(last_, block);
    if (before.tries == 0) return;
    const double tries = before.tries + block.tries;
    const double rate = (before.seen + block.seen + 0.5) / (tries + 1);
    explained_ += rate * (1 - rate);
    double swing = std::pow(before.error() - block.error(), 2) * before.tries * block.tries / tries;
    all_ += swing;
    for (double& large : largest_) {
      if (swing > large) std::swap(swing, large);
    }
    others_ += swing;
  }

  double ratio() const {
    return all_ > explained_
               ? std::min(all_, most_from_a_change * std::max(others_, explained_)) / explained_
               : 1;
  }

 private:
  Block last_;
  std::array<double, swings_of_a_change> largest_{};
  double others_ = 0;
  double all_ = 0;
  double explained_ = 0;
};

}  // namespace

std::vector<double> overdispersion(const Model& model, const Traces& log) {
  const std::size_t block =
      std::clamp<std::size_t>(log.length() / block_count, shortest_block, longest_block);
  const std::size_t inputs = model.symbols.inputs.size();
  std::vector<double> tries(inputs), seen(log.steps.size());
  std::vector<double> weights(model.size() * inputs);  // by row
  Matrix<double> expected(inputs, model.symbols.outputs.size());
  std::vector<std::size_t> rows;  // those with a weight
  std::vector<Swings> swings(log.steps.size());

  const auto end_block = [&] {
    for (const std::size_t row : rows) {
      const double weight = std::exchange(weights[row], 0);
      for (const Branch& branch : model.row(State(row / inputs), Input(row % inputs))) {
        expected[row % inputs][branch.output] += weight * branch.probability;
      }
    }
    for (Event event : ids<Event>(swings.size())) {
      const auto [input, output] = log.steps[event];
      swings[event].add(
          {tries[input], std::exchange(seen[event], 0), std::exchange(expected[input][output], 0)});
    }
    rows.clear();
    std::ranges::fill(tries, 0);
  };
  replay(model, 0, log, [&](const Replayed& replayed) {
    const Step step = replayed.step;
    ++tries[step.input];
    ++seen[replayed.run.back()];
    for (const auto& [state, probability] : replayed.before) {
      const std::size_t row = model.row_index(state, step.input);
      if (weights[row] == 0) rows.push_back(row);
      weights[row] += probability;
    }
    if ((replayed.time + 1) % block == 0) end_block();
  });

  std::vector<double> ratios(swings.size());
  std::ranges::transform(swings, ratios.begin(), &Swings::ratio);
  return ratios;
}

}  // namespace xieta
