#include "assess/replicates.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <bit>

#include "markov/belief.hpp"
#include "support/probabilities.hpp"
#include "support/random.hpp"

namespace xieta {
namespace {

/// A hidden model's counts are only expected ones, and say less. Set on the coverage of `counts` in
/// benchmarks/learning/verdict.py.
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
    if (whole.pools_inputs || whole.was_expanded) {  // copies of one estimate err together
      share = repeated.try_emplace({branch.output, branch.probability, branch.evidence}, share)
                  .first->second;
    }
    for (Fitted& half : halves) {
      half.model.branches[b].probability *= std::max(std::exchange(share, 1 - share), rare);
      half.model.branches[b].evidence /= 2;
    }
  }
  for (const auto& [state, input, row] : whole.model.all_rows()) {
    const std::size_t first = row.data() - whole.model.branches.data();
    for (Fitted& half : halves)
      normalize(std::span(half.model.branches).subspan(first, row.size()));
  }
  return halves;
}

/// Half a log can lack a rare input altogether. Its output is then drawn, so that the replicates
/// disagree about it.
Model completed(const Model& model, const Task& task, Random& random) {
  std::vector<Output> guesses(model.symbols.inputs.size());
  for (Output& guess : guesses) guess = Output(random.below(model.symbols.outputs.size()));
  return with_rows_filled(model, [&](State state, Input input) {
    return std::vector<Branch>(task.allows(Mode(0), input) ? 1 : 0, {guesses[input], state, 1});
  });
}

}  // namespace

Verdict::Basis basis_of(const Ensemble& ensemble) {
  if (!ensemble.replicates.empty()) return Verdict::resampled;
  const auto has_counts = [](const Fitted& component) { return is_learned(component.model); };
  return std::ranges::any_of(ensemble.components, has_counts) ? Verdict::counts : Verdict::model;
}

std::array<Model, 2> replicate_pair(const Ensemble& ensemble, const Problem& problem,
                                    std::size_t split) {
  // The counts seed the draws. A fixed seed would give every small model the same error.
  const Fitted& whole = component_for(ensemble.components, split);
  Random random(std::bit_cast<std::uint64_t>(whole.model.branches.front().evidence) + split);
  const auto ready = [&](const Fitted& half) {
    return completed(priced({&half, 1}, {ensemble.symbols}, problem).model, problem.pay, random);
  };
  if (!ensemble.replicates.empty()) {
    return {ready(ensemble.replicates[2 * split]), ready(ensemble.replicates[2 * split + 1])};
  }
  const auto halves = halved(whole, random);
  return {ready(halves[0]), ready(halves[1])};
}

}  // namespace xieta
