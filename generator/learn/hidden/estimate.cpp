#include "learn/hidden/estimate.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "support/matrix.hpp"
#include "support/vectorized.hpp"

namespace xieta {
namespace {

using Edge = EdgeLog::Edge;

/// How much evidence the long-run mix of states lends to a kind of step's targets, and to the
/// start.
constexpr float long_run_in_targets = 0.5, long_run_in_start = 0.1;

/// `values` is a whole number of vectors long.
float total(std::span<const float> values) {
  constexpr std::size_t lanes = MatrixStack::widths.front();
  float sums[lanes] = {};
  for (std::size_t i = 0; i < values.size(); i += lanes) {
    for (std::size_t lane = 0; lane < lanes; ++lane) sums[lane] += values[i + lane];
  }
  return std::reduce(std::begin(sums), std::end(sums));
}

float discounted(float count, float discount) { return count * count / (count + discount + 1e-9F); }

/// By edge and state: the chance of the edge's output, and how often the state gave it.
struct Outputs {
  Matrix<float> chances;
  Matrix<float> counts;
};

/// A state borrows from its context, and a context from the base rates.
Outputs estimate_outputs(const EdgeLog& log, const std::vector<Edge>& edges, const Counts& counts,
                         const Smoothing& smoothing) {
  const std::size_t size = counts.size(), inputs = log.traces.symbols.inputs.size();
  const auto row_of = [&](const Edge& edge) {
    return edge.context * inputs + log.traces.steps[edge.event].input;
  };
  Outputs outputs{{edges.size(), size}, {edges.size(), size}};
  Matrix<float> seen(log.contexts() * inputs, size), kept = seen;
  std::vector<float> edge_totals(edges.size()), row_totals(seen.rows());
  for (std::size_t e = 0; e < counts.moves.count(); ++e) {
    for (std::size_t i = 0; i < size; ++i) {
      const float count = outputs.counts[e][i] = total(counts.moves.row(e, i));
      seen[row_of(edges[e])][i] += count;
      kept[row_of(edges[e])][i] += outputs.chances[e][i] =
          discounted(count, smoothing.count_discount);
      edge_totals[e] += count;
    }
    row_totals[row_of(edges[e])] += edge_totals[e];
  }
  for (std::size_t e = 0; e < edges.size(); ++e) {
    const std::size_t row = row_of(edges[e]);
    const float shared = (edge_totals[e] + smoothing.outputs * log.base_rates[edges[e].event]) /
                         (row_totals[row] + smoothing.outputs);
    for (std::size_t i = 0; i < size; ++i) {
      const float weight = seen[row][i] + smoothing.outputs;
      outputs.chances[e][i] = (outputs.chances[e][i] + (weight - kept[row][i]) * shared) / weight;
    }
  }
  return outputs;
}

/// What a row of moves borrows from: how many states stay put on this kind of step, and where the
/// others go. A move counts about once however often it was made.
struct TransitionPrior {
  float stay = 0;
  std::vector<float> targets;

  void note(std::span<const float> row, std::size_t from) {
    const float before = targets[from];
    for (std::size_t j = 0; j < row.size(); ++j) targets[j] += row[j] / (row[j] + 1);
    stay += std::exchange(targets[from], before) - before;
  }

  void finish(std::span<const float> long_run) {
    add_scaled(targets, long_run_in_targets, long_run);
    const float all = stay + total(targets);
    stay /= all;
    for (float& target : targets) target /= all;
  }
};

void smooth_row(std::span<const float> row, std::size_t from, const TransitionPrior& prior,
                const Smoothing& smoothing, float factor, std::span<float> chances) {
  const float weight = total(row) + smoothing.moves;
  for (std::size_t j = 0; j < row.size(); ++j)
    chances[j] = discounted(row[j], smoothing.count_discount);
  const float borrowed = weight - total(chances);
  add_scaled(chances, borrowed, prior.targets);
  chances[from] += borrowed * prior.stay;
  for (float& chance : chances) chance *= factor / weight;
}

/// Splits each move's chance among the outputs by how often they came with that very move.
void share_among_outputs(const EdgeLog& log, const std::vector<Edge>& edges, const Counts& counts,
                         const Matrix<float>& outputs, const MatrixStack& moves,
                         Parameters& chances) {
  constexpr float borrowed = 4;
  const auto input_of = [&](std::size_t e) { return log.traces.steps[edges[e].event].input; };
  MatrixStack made(log.traces.symbols.inputs.size(), counts.size());
  for (std::size_t e = 0; e < counts.moves.count(); ++e) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      add_scaled(made.row(input_of(e), i), 1.0F, counts.moves.row(e, i));
    }
  }
  for (std::size_t e = 0; e < edges.size(); ++e) {
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const auto row = chances.moves.row(e, i);
      if (e < counts.moves.count()) std::ranges::copy(counts.moves.row(e, i), row.begin());
      const auto move = moves.row(0, i);
      const auto all = made.row(input_of(e), i);
      const float prior = borrowed * outputs[e][i];
      for (std::size_t j = 0; j < row.size(); ++j) {
        row[j] = move[j] * (row[j] + prior) / (all[j] + borrowed);
      }
    }
  }
}

XIETA_VECTORIZED void estimate_moves(const EdgeLog& log, const std::vector<Edge>& edges,
                                     const Counts& counts, const Smoothing& smoothing,
                                     const Matrix<float>& outputs, Parameters& chances) {
  const std::size_t size = counts.size();
  const Form::Drive drive = log.form.drive;
  const auto kind_of = [&](std::size_t e) -> std::size_t {
    return drive == Form::step    ? edges[e].event
           : drive == Form::input ? std::size_t{log.traces.steps[edges[e].event].input}
                                  : 0;
  };
  const std::size_t kinds =
      drive == Form::step ? log.traces.steps.size() : log.traces.symbols.inputs.size();
  const std::vector<float> nothing(counts.moves.width());
  std::vector<TransitionPrior> priors(kinds, {0, nothing});

  if (drive == Form::step) {
    const std::size_t counted = counts.moves.count();
    for (std::size_t e = 0; e < counted; ++e) {
      for (std::size_t i = 0; i < size; ++i) priors[kind_of(e)].note(counts.moves.row(e, i), i);
    }
    for (TransitionPrior& prior : priors) prior.finish(chances.long_run);
    for (std::size_t e = 0; e < edges.size(); ++e) {
      for (std::size_t i = 0; i < size; ++i) {
        smooth_row(e < counted ? counts.moves.row(e, i) : nothing, i, priors[kind_of(e)], smoothing,
                   outputs[e][i], chances.moves.row(e, i));
      }
    }
    return;
  }

  MatrixStack tied(kinds, size), shared(kinds, size);
  for (std::size_t e = 0; e < counts.moves.count(); ++e) {
    for (std::size_t i = 0; i < size; ++i) {
      add_scaled(tied.row(kind_of(e), i), 1.0F, counts.moves.row(e, i));
    }
  }
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    for (std::size_t i = 0; i < size; ++i) priors[kind].note(tied.row(kind, i), i);
    priors[kind].finish(chances.long_run);
    for (std::size_t i = 0; i < size; ++i) {
      smooth_row(tied.row(kind, i), i, priors[kind], smoothing, 1, shared.row(kind, i));
    }
  }
  if (log.form.shows_move) return share_among_outputs(log, edges, counts, outputs, shared, chances);
  for (std::size_t e = 0; e < edges.size(); ++e) {
    for (std::size_t i = 0; i < size; ++i) {
      add_scaled(chances.moves.row(e, i), outputs[e][i], shared.row(kind_of(e), i));
    }
  }
}

void scale_to_one(std::vector<float>& weights) {
  const float all = total(weights);
  for (float& weight : weights) weight /= all;
}

}  // namespace

Parameters estimate(const EdgeLog& log, const std::vector<Edge>& edges, const Counts& counts,
                    const Smoothing& smoothing) {
  const Outputs outputs = estimate_outputs(log, edges, counts, smoothing);
  Parameters chances;
  chances.moves = MatrixStack(edges.size(), counts.size());
  chances.long_run.resize(counts.moves.width());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    chances.long_run[i] = 1e-3F;
    for (std::size_t e = 0; e < counts.moves.count(); ++e) {
      chances.long_run[i] += outputs.counts[e][i];
    }
  }
  scale_to_one(chances.long_run);
  for (const float count : counts.starts) {
    chances.after_reset.push_back(discounted(count, smoothing.count_discount));
  }
  add_scaled(chances.after_reset, long_run_in_start, chances.long_run);
  scale_to_one(chances.after_reset);
  estimate_moves(log, edges, counts, smoothing, outputs.chances, chances);
  return chances;
}

}  // namespace xieta
