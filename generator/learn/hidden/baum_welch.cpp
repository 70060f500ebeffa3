#include "learn/hidden/baum_welch.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/vectorized.hpp"
#include "support/work.hpp"

namespace xieta {
namespace {

/// A batch must hold several samples for each parameter, or its noise undoes what was learned.
constexpr std::size_t samples_per_parameter = 4;
/// How far counts move towards a batch's (stepwise EM).
constexpr float batch_rate = 0.6;
/// Over-relaxation: whole passes overshoot once they are under way, which nearly doubles the pace
/// along a slow valley.
constexpr float overrelaxation = 1.7;
constexpr int steps_to_start = 5, fewest_steps = 10;
constexpr double loops_per_estimate = 4;

XIETA_VECTORIZED void move_towards(const Counts& expected, float scale, float rate,
                                   Counts& counts) {
  const auto cells = counts.moves.cells();
  const auto batch = expected.moves.cells();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const float fresh = scale * batch[i];
    const float count = std::max(cells[i] + rate * (fresh - cells[i]), fresh / 2);
    cells[i] = count < 1e-9F ? 0 : count;  // denormal numbers are very slow
  }
  for (std::size_t i = 0; i < counts.size(); ++i) counts.starts[i] = scale * expected.starts[i];
}

}  // namespace

void BaumWelch::improve(Counts& counts, const Smoothing& smoothing, int steps, double tolerance,
                        std::size_t batch) {
  const std::size_t length = log_.sequence.size();
  batch = std::max(batch, samples_per_parameter * log_.edges.size() * counts.size());
  const bool whole = 2 * batch > length;
  Counts expected(log_.edges.size(), counts.size());
  double previous = -HUGE_VAL, sum = 0;
  std::size_t summed = 0;
  for (int step = 0; step < steps; ++step) {
    const bool under_way = step >= steps_to_start && step + 2 < steps;
    const float rate = whole ? (under_way ? overrelaxation : 1) : batch_rate;
    const Parameters chances = estimate(log_, log_.edges, counts, smoothing);
    std::vector<EdgeLog::Piece> pieces;
    std::size_t seen = 0;
    while (seen < (whole ? length : batch)) {
      seen += pieces.emplace_back(log_.pieces[next_piece_++ % log_.pieces.size()]).length;
    }
    sum += passes_.run(pieces, chances, expected);
    move_towards(expected, static_cast<float>(length) / seen, rate, counts);
    work_ += loops_per_estimate * log_.edges.size() * counts.size() *
             scalar_loop_work(counts.moves.width());

    summed += seen;
    if (summed < length) continue;
    const double per_step = std::exchange(sum, 0) / std::exchange(summed, 0);
    const double gain = per_step - std::exchange(previous, per_step);
    if (step >= fewest_steps && std::abs(gain) < tolerance) break;
  }
}

}  // namespace xieta
