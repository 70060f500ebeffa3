#include "plan/exact/confidence.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>

#include "domain/error.hpp"
#include "domain/successors.hpp"

namespace xieta {
namespace {

constexpr std::size_t max_branches = 30'000'000;

/// Clopper-Pearson intervals, each end of which errs with a chance of at most `risk`. Counts repeat
/// a great deal, and the beta quantile is slow, so each is worked out once.
class BinomialBounds {
 public:
  explicit BinomialBounds(double risk) : risk_(risk) {}

  Interval operator()(double count, double total) {
    return {least(count, total - count), 1 - least(total - count, count)};
  }

 private:
  double least(double hits, double misses) {
    using InDoubles = boost::math::policies::policy<boost::math::policies::promote_double<false>>;
    if (hits < 0.1) return 0;  // it would be below risk^10
    const auto [entry, is_new] = known_.try_emplace({hits, misses});
    if (is_new) entry->second = boost::math::ibeta_inv(hits, misses + 1, risk_, InDoubles());
    return entry->second;
  }

  double risk_;
  absl::flat_hash_map<std::pair<double, double>, double> known_;
};

/// For each step, the least reward that the model pays for it anywhere, or else for any step.
std::vector<double> least_rewards(const Model& model) {
  const std::size_t outputs = model.symbols.outputs.size();
  std::vector<double> least(model.symbols.inputs.size() * outputs, HUGE_VAL);
  for (const auto& [state, input, row] : model.all_rows()) {
    for (const Branch& branch : row) {
      double& reward = least[input * outputs + branch.output];
      reward = std::min(reward, branch.reward);
    }
  }
  std::ranges::replace(least, HUGE_VAL, std::ranges::min(least));
  return least;
}

/// Smoothed probabilities can lie outside the bounds. The observed frequencies never do.
void keep_within(std::span<Branch> row, std::span<const Interval> bounds) {
  const auto holds = [](const Branch& branch, Interval range) {
    return range.low <= branch.probability && branch.probability <= range.high;
  };
  if (std::ranges::equal(row, bounds, holds)) return;
  const double total = evidence_of(row);
  for (Branch& branch : row) branch.probability = branch.evidence / total;
}

}  // namespace

Model with_confidence(const Model& tracked, double confidence) {
  if (!is_tracked(tracked)) {
    throw BadInput(
        "confidence intervals need a model whose outputs name its states; learn one with "
        "--learner window");
  }
  const std::size_t outputs = tracked.symbols.outputs.size();
  std::size_t rows = 0, rows_with_evidence = 0;
  for (const auto& [state, input, row] : tracked.all_rows()) {
    rows += !row.empty();
    rows_with_evidence += evidence_of(row) > 0;
  }
  if (rows * outputs > max_branches) {
    throw BadInput(
        "confidence intervals on {} states and {} outputs need over {} branches; use a shorter "
        "history or fewer symbols",
        tracked.size(), outputs, max_branches);
  }
  // Bonferroni. With two outputs, one's lower end is the other's upper end.
  const std::size_t ends = rows_with_evidence * (outputs == 2 ? 2 : 2 * outputs);
  BinomialBounds bounds((1 - confidence) / std::max<std::size_t>(ends, 2));
  const Successors successor(tracked);
  const std::vector<double> unseen_rewards = least_rewards(tracked);

  Model model{.symbols = tracked.symbols,
              .start = tracked.start,
              .fallback = tracked.fallback,
              .state_names = tracked.state_names};
  model.branches.reserve(rows * outputs);
  model.bounds.reserve(rows * outputs);
  for (const auto& [state, input, row] : tracked.all_rows()) {
    const double total = evidence_of(row);
    auto own = row.begin();
    for (Output output : ids<Output>(row.empty() ? 0 : outputs)) {
      model.branches.push_back(own != row.end() && own->output == output
                                   ? *own++
                                   : Branch{output, successor(state, {input, output}), 0,
                                            unseen_rewards[input * outputs + output]});
      model.bounds.push_back(bounds(model.branches.back().evidence, total));
    }
    const std::size_t first = model.row_starts.back();
    keep_within(std::span(model.branches).subspan(first), std::span(model.bounds).subspan(first));
    model.end_row();
  }
  return model;
}

}  // namespace xieta
