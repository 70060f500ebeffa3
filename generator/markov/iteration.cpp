#include "markov/iteration.hpp"

#include <array>
#include <utility>

#include "domain/error.hpp"
#include "markov/large_vector.hpp"

namespace xieta {
namespace {

/// Rows tie when they differ by less than this share of a step's reward.
constexpr double tie_share = 1e-9;
/// So many states' rows stay in the nearest caches from one pass over them to the next.
constexpr Index block_size = 128;
/// The states in a thread's job. It is fixed, so that sums do not depend on the number of threads.
constexpr std::size_t part_size = std::size_t{16} * block_size;
/// Fewer jobs than this would not repay starting a thread.
constexpr std::size_t parts_per_thread = 4;

/// Some of a block's states. Sorting them into lists needs no jumps, and a jump that the processor
/// mistakes would throw away all the scattered reads that are under way.
struct Shortlist {
  std::array<Index, block_size> states;
  std::size_t size = 0;

  void add_if(bool wanted, Index state) {
    states[size] = state;
    size += wanted;
  }
  const Index* begin() const { return states.data(); }
  const Index* end() const { return begin() + size; }
};

}  // namespace

Iteration::Iteration(const Game& game, Values values, Tolerance tolerance, unsigned threads)
    : game_(game),
      nature_(game),
      width_(game.is_precise() ? common_width(game.first_branch) : 0),
      discount_(game.discount.front()),
      noise_(rounding_noise(game.first_branch)),
      tolerance_(tolerance),
      workers_{static_cast<unsigned>(
          std::min<std::size_t>(threads, 1 + game.size() / part_size / parts_per_thread))},
      solution_{large_vector<Index>(game.size()), std::move(values)},
      updated_(large_vector(game.size())),
      checked_(large_vector(game.size())),
      safe_until_(large_vector(game.size())) {
  std::ranges::fill(solution_.rows, game.rows());  // none yet
}

Solution Iteration::solution() && {
  const double noise = 2 * noise_ * largest_magnitude(solution_.values);
  for (Index s = 0; s < game_.size(); ++s) {
    // The state's own scale counts, or one ruinous state would make all other choices tie.
    const double scale =
        std::max(std::abs(solution_.values[s]), std::abs(game_.reward[solution_.rows[s]]));
    const double tie = std::max(tie_share * (1 - discount_) * scale, noise);
    if (safe_until_[s] > drift_ + tie) continue;
    const double enough = nature_.best(s, solution_.values) - tie;
    Index& row = solution_.rows[s] = game_.first_row[s];
    while (nature_.worst(row, discount_, solution_.values) < enough) ++row;
  }
  return std::move(solution_);
}

void Iteration::choose_rows() {
  solution_.residual = improve([](const Nature&, Index, Index) {}).largest();
}

/// Applies the Bellman operator and returns the range of the residuals. Calls `put`, from any
/// thread, wherever either player's choice may have changed, while Nature::choice() is that row's.
Iteration::Range Iteration::improve(const Put& put) {
  const Values& values = solution_.values;
  Range moves, levels;
  for (std::size_t s = 0; s < values.size(); ++s) {
    moves.note(values[s] - checked_[s]);
    levels.note(checked_[s] = values[s]);
  }
  extremes_ = {levels.least, levels.most};
  drift_ = std::nextafter(drift_ + 2 * moves.radius(), HUGE_VAL);
  loyalty_ = noise_ * levels.largest();

  const auto improve_part = [&](std::size_t part) {
    Nature nature(game_);
    Range changes;
    const std::size_t end = std::min((part + 1) * part_size, values.size());
    for (std::size_t first = part * part_size; first < end; first += block_size) {
      changes.merge(with_width(width_, [&](auto known) {
        return improve_block(nature, first, std::min(first + block_size, end), put, known);
      }));
    }
    return changes;
  };
  const std::size_t parts = (values.size() + part_size - 1) / part_size;
  Range changes;
  for (const Range& part : workers_.map("solving", parts, improve_part)) changes.merge(part);
  if (!std::isfinite(changes.sum)) throw BadInput("the values overflow; scale the rewards down");
  return changes;
}

template <Index width>
Iteration::Range Iteration::improve_block(Nature& nature, Index first, Index end, const Put& put,
                                          Width<width> known) {
  const Values& values = solution_.values;
  const std::vector<Index>& rows = solution_.rows;
  const bool nature_moves = width == 0 && !game_.is_precise();
  Shortlist safe, open, changed;
  for (Index s = first; s < end; ++s) {
    const bool is_safe = safe_until_[s] > drift_ + loyalty_;
    safe.add_if(is_safe, s);
    open.add_if(!is_safe, s);
  }
  for (const Index s : safe) {
    updated_[s] = nature.worst(rows[s], discount_, values, known);
    if (nature_moves) put(nature, s, rows[s]);
  }
  for (const Index s : open) {
    const Index before = rows[s];
    updated_[s] = choose_row(nature, s, known);
    changed.add_if(rows[s] != before, s);
    if (nature_moves && rows[s] == before) put(nature, s, before);
  }
  for (const Index s : changed) {
    if (nature_moves) nature.worst(rows[s], discount_, values);
    put(nature, s, rows[s]);
  }
  Range changes;
  for (Index s = first; s < end; ++s) changes.note(updated_[s] - values[s]);
  return changes;
}

/// The state keeps its row unless another is better by `loyalty_`, so that rounding causes no
/// cycle.
template <Index width>
[[gnu::always_inline]] inline double Iteration::choose_row(Nature& nature, Index state,
                                                           Width<width> known) {
  const Index end = game_.first_row[state + 1], current = solution_.rows[state];
  // If nature has a say, the current row comes last, so that its choice() is known if it stays.
  const bool reorder = width == 0 && !game_.is_precise() && current < end;
  double best = -HUGE_VAL, second = -HUGE_VAL;
  Index chosen = game_.first_row[state];
  for (Index turn = chosen; turn < end; ++turn) {
    const bool swapped = reorder && (turn == current || turn == end - 1);
    const Index row = swapped ? current + (end - 1) - turn : turn;
    const double value = nature.worst(row, discount_, solution_.values, known);
    chosen += (row - chosen) * (value > best);
    second = std::max(second, std::min(best, value));
    best = std::max(best, value);
  }
  safe_until_[state] = drift_ + (best - second);
  if (best - second <= loyalty_ && current < end &&
      nature.worst(current, discount_, solution_.values, known) + loyalty_ >= best) {
    chosen = current;
  }
  solution_.rows[state] = chosen;
  return best;
}

}  // namespace xieta
