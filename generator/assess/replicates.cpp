#include "assess/replicates.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bit>

#include "markov/belief.hpp"
#include "support/probabilities.hpp"
#include "support/random.hpp"

namespace xieta {
namespace {

/// A hidden model's counts are only expected ones, and say less. Set on the coverage of `counts`
/// in benchmarks/learning/verdict.py.
constexpr double worth_of_hidden_count = 1.0 / 6;
/// Keeps a branch that was never seen from falling wholly to one half.
constexpr double least_count = 0.1;

/// Spreads the splits evenly over the components' weights.
const Fitted& component_for(const std::vector<Fitted>& components, std::size_t split) {
  double left = 0;
  for (const Fitted& component : components) left += component.weight;
  left *= (2.0 * split + 1) / (2 * split_count);
  return *std::find_if(components.begin(), components.end() - 1,
                       [&](const Fitted& component) { return (left -= component.weight) < 0; });
}

/// One half gets a share of each branch's n counts that is drawn from Beta(n/2, n/2), which has the
/// variance of dealing them at random. The other half gets the rest.
std::array<Fitted, 2> halved(const Fitted& whole, Random& random) {
  const double worth = is_tracked(whole.model) ? 1 : worth_of_hidden_count;
  std::array halves{whole, whole};
  absl::flat_hash_map<std::tuple<Output, double, double>, double> repeated;
  for (std::size_t b = 0; b < whole.model.branches.size(); ++b) {
    const Branch& branch = whole.model.branches[b];
    double share = random.symmetric_beta((least_count + worth * branch.evidence) / 2);
    if (whole.repeats_rows) {
      share = repeated.try_emplace({branch.output, branch.probability, branch.evidence}, share)
                  .first->second;
    }
    for (Fitted& half : halves) {
      half.model.branches[b].probability *= std::max(std::exchange(share, 1 - share), rare);
      half.model.branches[b].evidence /= 2;
    }
  }
  for (Fitted& half : halves) {
    Model& model = half.model;
    for (std::size_t row = 0; row + 1 < model.row_starts.size(); ++row) {
      normalize(std::span(model.branches.data() + model.row_starts[row],
                          model.branches.data() + model.row_starts[row + 1]));
    }
  }
  return halves;
}

/// Half a log can lack a rare input altogether. Its output is then drawn, so that the replicates
/// disagree about it.
Model completed(const Model& model, const Task& task, Random& random) {
  Model result{.symbols = model.symbols, .start = model.start, .fallback = model.fallback};
  result.branches.reserve(model.branches.size());
  std::vector<Output> guesses;
  for (std::size_t i = 0; i < model.symbols.inputs.size(); ++i) {
    guesses.emplace_back(random.below(model.symbols.outputs.size()));
  }
  for (State state : model.states()) {
    for (Input input : model.symbols.inputs.all()) {
      const auto row = model.row(state, input);
      result.branches.insert(result.branches.end(), row.begin(), row.end());
      if (row.empty() && task.allows(Mode(0), input))
        result.branches.push_back({guesses[input], state, 1});
      result.end_row();
    }
  }
  return result;
}

}  // namespace

Verdict::Basis basis_of(const Ensemble& ensemble) {
  if (!ensemble.replicates.empty()) return Verdict::resampled;
  const auto has_counts = [](const Fitted& component) { return is_learned(component.model); };
  return std::ranges::any_of(ensemble.components, has_counts) ? Verdict::counts : Verdict::model;
}

std::array<Model, 2> replicate_pair(const Ensemble& ensemble, const Problem& problem,
                                    std::size_t split) {
  // Were the seed fixed, all small models would share one draw, and its error.
  const Fitted& whole = component_for(ensemble.components, split);
  Random random(std::bit_cast<std::uint64_t>(whole.model.branches.front().evidence) + split);
  const auto ready = [&](const Fitted& half) {
    return completed(priced({&half, 1}, ensemble, problem).model, problem.pay, random);
  };
  if (!ensemble.replicates.empty()) {
    return {ready(ensemble.replicates[2 * split]), ready(ensemble.replicates[2 * split + 1])};
  }
  const auto halves = halved(whole, random);
  return {ready(halves[0]), ready(halves[1])};
}

}  // namespace xieta
