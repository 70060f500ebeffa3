#include <algorithm>
#include <cmath>

#include "assess/drift/drift.hpp"
#include "markov/expected_mean.hpp"
#include "support/matrix.hpp"
#include "support/moments.hpp"
#include "support/quantiles.hpp"

namespace xieta {
namespace {

/// The log is cut into blocks, whose errors are close to independent even if those of steps are
/// not.
constexpr std::size_t error_blocks = 20, fewest_error_blocks = 5;
/// A model's own error that is granted: this share of a step's deviation, and that of the mean.
constexpr double slack_in_deviations = 0.1, slack_of_mean = 0.01;

/// One column after one input.
struct Residuals {
  Moments expected, errors;
  std::vector<Moments> blocks = std::vector<Moments>(error_blocks);
};

/// By column of the log, and input of the ensemble.
Matrix<Residuals> residuals_of(const Fitted& fitted, const Traces& traces, const Log& log) {
  Matrix<Residuals> residuals(log.measurements.size(), traces.symbols.inputs.size());
  const std::size_t length = log.traces.length();
  replay(fitted.model, fitted.delay, traces, [&](const Replayed& seen) {
    const std::size_t place = traces.place(seen.run.back());
    std::size_t number = 0;
    for (const auto& [column, values] : log.measurements) {
      Residuals& own = residuals[number++][traces.steps[seen.run.back()].input];
      const double mean = expected_mean(fitted, column, traces, seen), error = values[place] - mean;
      if (std::isnan(error) || seen.is_guess) continue;
      own.expected.add(mean);
      own.errors.add(error);
      own.blocks[place * error_blocks / length].add(error);
    }
  });
  return residuals;
}

/// The standard error of the mean error, by batch means, and how many blocks it rests on.
std::pair<double, double> block_error(const Residuals& residuals) {
  double squares = 0, blocks = 0;
  for (const Moments& block : residuals.blocks) {
    squares += std::pow(block.count * (block.mean - residuals.errors.mean), 2);
    blocks += block.count > 0 ? 1 : 0;
  }
  return {std::sqrt(squares * blocks / (blocks - 1)) / residuals.errors.count, blocks};
}

/// The standard error of the model's own mean. The first of `all` is the model, and the rest are
/// any replicates. Without those, it is that of so many independent steps.
double model_error(const std::vector<Matrix<Residuals>>& all, std::size_t column, Input input,
                   double tries) {
  const Residuals& own = all.front()[column][input];
  if (all.size() == 1) return std::sqrt(own.errors.variance() / std::max(tries, 1.0));
  double squares = 0;
  for (const Matrix<Residuals>& other : all) {
    squares += std::pow(other[column][input].errors.mean - own.errors.mean, 2);
  }
  return std::sqrt(squares / (all.size() - 1));
}

}  // namespace

std::vector<ShiftedMean> find_shifted_means(const Ensemble& ensemble, const Log& log,
                                            double false_alarms, const Workers& workers) {
  std::vector<ShiftedMean> shifts;
  if (log.measurements.empty()) return shifts;
  const Traces traces = with_symbols(log.traces, ensemble.symbols);
  const auto all =
      workers.map("following the means", 1 + ensemble.replicates.size(), [&](std::size_t i) {
        return residuals_of(i == 0 ? ensemble.components.front() : ensemble.replicates[i - 1],
                            traces, log);
      });
  std::vector<double> tries(ensemble.symbols.inputs.size());
  for (const auto& [state, input, row] : ensemble.components.front().model.all_rows()) {
    if (input < tries.size()) tries[input] += evidence_of(row);
  }

  const double tail = false_alarms / 2 / all.front().cells().size();
  std::size_t number = 0;
  for (const auto& [column, values] : log.measurements) {
    const auto tails = ensemble.origin.tails.find(column);
    for (Input input : ensemble.symbols.inputs.all()) {
      const Residuals& own = all.front()[number][input];
      const auto [error, blocks] = block_error(own);
      if (blocks < fewest_error_blocks) continue;
      const double allowed = student_quantile(tail, blocks - 1) *
                                 std::hypot(error, model_error(all, number, input, tries[input])) +
                             slack_in_deviations * std::sqrt(own.errors.variance()) +
                             slack_of_mean * std::abs(own.expected.mean) +
                             (tails == ensemble.origin.tails.end() ? 0 : tails->second[input]);
      if (std::abs(own.errors.mean) <= allowed) continue;
      shifts.push_back({column, ensemble.symbols.inputs[input], own.expected.mean,
                        own.expected.mean + own.errors.mean});
    }
    ++number;
  }
  return shifts;
}

}  // namespace xieta
