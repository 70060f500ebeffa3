#include "markov/sweeper.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "markov/large_vector.hpp"

namespace xieta {

Sweeper::Sweeper(std::vector<Index> starts)
    : starts_(std::move(starts)),
      next_(large_vector<Index>(starts_.back())),
      width_(common_width(starts_)),
      weight_(large_vector<float>(starts_.back())),
      leaving_(large_vector<float>(starts_.size() - 1)),
      source_(large_vector<float>(leaving_.size())),
      correction_(large_vector<float>(leaving_.size())) {}

double Sweeper::sweep(bool forwards) {
  return with_width(width_, [&](auto known) { return sweep(forwards, known); });
}

template <Index width>
double Sweeper::sweep(bool forwards, Width<width> known) {
  float least = HUGE_VALF, most = -HUGE_VALF;
  const auto update = [&](std::size_t s) __attribute__((always_inline)) {
    const float value = source_[s] + row_times(known, s, starts_, next_, weight_, correction_);
    const float residual = (value - std::exchange(correction_[s], value)) * leaving_[s];
    least = std::min(least, residual);
    most = std::max(most, residual);
  };
  // Amid scattered reads, the processor does not foresee those that run backwards.
  const auto fetch_before = [&](std::size_t s) __attribute__((always_inline)) {
    const std::size_t soon = s - std::min<std::size_t>(s, 64);
    const std::size_t first = width > 0 ? soon * width : starts_[soon];
    __builtin_prefetch(&next_[first]);
    __builtin_prefetch(&weight_[first]);
  };
  // A state often waits for the one just before it. Two halves at once fill the wait.
  const std::size_t half = correction_.size() / 2;
  if (forwards) {
    for (std::size_t s = 0; s < half; ++s) {
      update(s);
      update(s + half);
    }
  } else {
    for (std::size_t s = half; s-- > 0;) {
      if (s % 2 == 0) {
        fetch_before(s);
        fetch_before(s + half);
      }
      update(s);
      update(s + half);
    }
  }
  if (correction_.size() % 2 == 1) update(correction_.size() - 1);
  return (most - least) / 2;
}

}  // namespace xieta
