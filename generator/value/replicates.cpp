#include "value/replicates.hpp"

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
    const std::size_t first = whole.model.row_starts[whole.model.row_index(state, input)];
    for (Fitted& half : halves)
      normalize(std::span(half.model.branches).subspan(first, row.size()));
  }
  return halves;
}

}  // namespace

Basis basis_of(const Ensemble& ensemble) {
  if (!ensemble.replicates.empty()) return Basis::resampled;
  const auto has_counts = [](const Fitted& component) { return is_learned(component.model); };
  return std::ranges::any_of(ensemble.components, has_counts) ? Basis::counts : Basis::model;
}

std::array<Fitted, 2> replicate_pair(const Ensemble& ensemble, std::size_t split) {
  if (!ensemble.replicates.empty()) {
    return {ensemble.replicates[2 * split], ensemble.replicates[2 * split + 1]};
  }
  // The counts seed the draws. A fixed seed would give every small model the same error.
  const Fitted& whole = component_for(ensemble.components, split);
  Random random(std::bit_cast<std::uint64_t>(whole.model.branches.front().evidence) + split);
  return halved(whole, random);
}

PricedModel priced_part(const Fitted& part, const Ensemble& ensemble, const Problem& problem,
                        std::uint64_t seed) {
  Ensemble bare{.symbols = ensemble.symbols, .origin = {ensemble.origin.steps}};
  for (StepCount& entry : bare.origin.steps) entry.avoided.clear();  // they only mark thin rows
  const PricedModel own = priced({&part, 1}, bare, problem);
  const Model& model = own.model;

  Random random(seed);
  std::vector<Output> guesses(model.symbols.inputs.size());
  for (Output& guess : guesses) guess = Output(random.below(model.symbols.outputs.size()));
  Model complete{.symbols = model.symbols, .start = model.start, .fallback = model.fallback};
  std::vector<std::size_t> sources;
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& branch : row) {
      complete.branches.push_back(branch);
      sources.push_back(model.place(branch));
    }
    if (row.empty() && problem.pay.allows(Mode(0), input)) {
      complete.branches.push_back({guesses[input], state, 1});
      sources.push_back(model.place(model.rows(state).front()));
    }
    complete.end_row();
  }
  return own.carried_to(std::move(complete), sources);
}

}  // namespace xieta
