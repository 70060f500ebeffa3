#include "learn/hidden/forward_backward.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "support/vectorized.hpp"
#include "support/work.hpp"

namespace xieta {
namespace {

constexpr float negligible = 1e-4F;
/// Each step waits for the one before it, so this many pieces advance side by side.
constexpr std::size_t abreast = 4;
/// Up to this width, taking every state is quicker than a loop whose length cannot be foreseen.
constexpr std::size_t widest_dense = 16;
/// The work that a step's division and its waiting are worth.
constexpr double step_overhead = 300;

float sum(const Unaligned<float, 8>& v) {
  const auto half =
      __builtin_shufflevector(v, v, 0, 1, 2, 3) + __builtin_shufflevector(v, v, 4, 5, 6, 7);
  const auto quarter = half + __builtin_shufflevector(half, half, 2, 3, 0, 1);
  return quarter[0] + quarter[1];
}

float sum(const Unaligned<float, 16>& v) {
  return sum(__builtin_shufflevector(v, v, 0, 1, 2, 3, 4, 5, 6, 7) +
             __builtin_shufflevector(v, v, 8, 9, 10, 11, 12, 13, 14, 15));
}

constexpr float powers_of_two[] = {0x1p0, 0x1p1, 0x1p2,  0x1p3,  0x1p4,  0x1p5,  0x1p6,  0x1p7,
                                   0x1p8, 0x1p9, 0x1p10, 0x1p11, 0x1p12, 0x1p13, 0x1p14, 0x1p15};

/// A piece of the log, on its way through the two passes.
struct Track {
  const std::uint32_t* edges = nullptr;
  std::size_t length = 0;
  const float* start = nullptr;
  float* starts = nullptr;  ///< Where to add the posterior of the first state, if anywhere.
  float* beliefs = nullptr;
  std::uint64_t* supports = nullptr;
  float* scales = nullptr;
  /// The chance of the rest of the piece from each state, times the scale of the step before.
  alignas(64) std::array<float, max_hidden_states> future;
};

/// What all tracks share.
struct Passes {
  std::size_t size;
  const float* moves;
  const float* transposed;
  float* gradient;  ///< Transposed. Times the chances, it is the expected number of each move.
  double log_likelihood = 0;
  std::size_t rows_taken = 0;
};

/// Each width has code of its own, so that a belief stays in registers.
template <std::size_t width, std::size_t lanes>
struct Kernel : Passes {
  using Lanes = Unaligned<float, lanes>;
  static constexpr std::size_t vectors = width / lanes;
  static constexpr bool dense = width <= widest_dense;

  static const Lanes* lanes_of(const float* row) { return reinterpret_cast<const Lanes*>(row); }
  static Lanes* lanes_of(float* row) { return reinterpret_cast<Lanes*>(row); }

  void for_each_state(const Track& track, std::size_t t, const auto& visit) const {
    if constexpr (dense) {
      for (std::size_t i = 0; i < size; ++i) visit(i);
    } else {
      for (std::uint64_t left = track.supports[t]; left != 0; left &= left - 1) {
        visit(std::countr_zero(left));
      }
    }
  }

  void believe(Track& track, std::size_t t, const Lanes* weights, float scale) {
    std::uint64_t support = 0;
    for (std::size_t v = 0; v < vectors; ++v) {
      Lanes belief = weights[v] * scale;
      if constexpr (!dense) {
        const auto counts = belief > negligible;
        belief = counts ? belief : 0;
        const int bits = sum(counts ? *lanes_of(powers_of_two) : 0);
        support |= std::uint64_t(bits) << (v * lanes);
      }
      lanes_of(track.beliefs + t * width)[v] = belief;
    }
    if constexpr (!dense) track.supports[t] = support;
    rows_taken += dense ? size : std::popcount(support);
  }

  /// Returns the chance of step `t`.
  float forward(Track& track, std::size_t t) {
    Lanes next[vectors] = {};
    const float* const belief = track.beliefs + t * width;
    const float* const matrix = moves + track.edges[t] * size * width;
    for_each_state(track, t, [&](std::size_t i) {
      for (std::size_t v = 0; v < vectors; ++v) {
        next[v] += belief[i] * lanes_of(matrix + i * width)[v];
      }
    });
    Lanes all = next[0];
    for (std::size_t v = 1; v < vectors; ++v) all += next[v];
    const float chance = sum(all);
    believe(track, t + 1, next, track.scales[t + 1] = 1 / chance);
    return chance;
  }

  /// On transposed matrices this too only adds rows, and never sums across one.
  void backward(Track& track, std::size_t t) const {
    const std::size_t offset = track.edges[t] * size * width;
    Lanes belief[vectors], earlier[vectors] = {};
    for (std::size_t v = 0; v < vectors; ++v) belief[v] = lanes_of(track.beliefs + t * width)[v];
    const float* const matrix = transposed + offset;
    float* const sums = gradient + offset;
    for_each_state(track, t + 1, [&](std::size_t j) {
      const float future = track.future[j];
      for (std::size_t v = 0; v < vectors; ++v) {
        earlier[v] += future * lanes_of(matrix + j * width)[v];
        lanes_of(sums + j * width)[v] += future * belief[v];
      }
    });
    for (std::size_t v = 0; v < vectors; ++v) {
      lanes_of(track.future.data())[v] = earlier[v] * track.scales[t];
    }
  }

  void run(std::span<Track> tracks) {
    const std::size_t longest = std::ranges::max_element(tracks, {}, &Track::length)->length;
    for (Track& track : tracks) believe(track, 0, lanes_of(track.start), track.scales[0] = 1);
    double likelihood = 1;
    for (std::size_t t = 0; t < longest; ++t) {
      for (Track& track : tracks) {
        if (t < track.length) likelihood *= forward(track, t);
      }
      if (likelihood < 1e-150) log_likelihood += std::log(std::exchange(likelihood, 1));
    }
    log_likelihood += std::log(likelihood);

    for (Track& track : tracks)
      std::fill_n(track.future.begin(), width, track.scales[track.length]);
    for (std::size_t t = longest; t-- > 0;) {
      for (Track& track : tracks) {
        if (t < track.length) backward(track, t);
      }
    }
    for (const Track& track : tracks) {
      for (std::size_t i = 0; track.starts && i < size; ++i) {
        track.starts[i] += track.beliefs[i] * track.future[i];
      }
    }
  }
};

template <std::size_t lanes, std::size_t index = 0>
Passes with_kernel(const Passes& passes, std::span<Track> tracks) {
  constexpr std::size_t width = MatrixStack::widths[index];
  if constexpr (width < max_hidden_states) {
    if (passes.size > width) return with_kernel<lanes, index + 1>(passes, tracks);
  }
  Kernel<width, std::gcd(width, lanes)> kernel{passes};
  kernel.run(tracks);
  return kernel;
}

XIETA_VECTORIZED Passes both_ways(const Passes& passes, std::span<Track> tracks) {
  return with_kernel<8>(passes, tracks);
}

XIETA_WIDE_VECTORS Passes both_ways_widely(const Passes& passes, std::span<Track> tracks) {
  return with_kernel<16>(passes, tracks);
}

}  // namespace

ForwardBackward::ForwardBackward(const EdgeLog& log, std::size_t states)
    : log_(log),
      transposed_(log.edges.size(), states),
      gradient_(transposed_),
      trellises_(abreast) {}

double ForwardBackward::run(std::span<const EdgeLog::Piece> pieces, const Parameters& chances,
                            Counts& expected) {
  const std::size_t size = chances.moves.size(), width = chances.moves.width();
  transpose(chances.moves, transposed_);
  std::ranges::fill(gradient_.cells(), 0);
  std::ranges::fill(expected.starts, 0);
  Passes passes{size, chances.moves.cells().data(), transposed_.cells().data(),
                gradient_.cells().data()};
  std::array<Track, abreast> tracks;
  for (std::size_t first = 0; first < pieces.size(); first += abreast) {
    const std::size_t count = std::min(abreast, pieces.size() - first);
    for (std::size_t k = 0; k < count; ++k) {
      const auto [begin, length, from_reset] = pieces[first + k];
      auto& [beliefs, supports, scales] = trellises_[k];
      if (beliefs.size() < (length + 1) * width) {
        beliefs.resize((length + 1) * width);
        supports.resize(length + 1);
        scales.resize(length + 1);
      }
      tracks[k] = {&log_.sequence[begin],
                   length,
                   (from_reset ? chances.after_reset : chances.long_run).data(),
                   from_reset ? expected.starts.data() : nullptr,
                   beliefs.data(),
                   supports.data(),
                   scales.data()};
      work_ += (length + 2) * (step_overhead + 2 * scalar_loop_work(size));
    }
    passes = (XIETA_HAS_WIDE_VECTORS ? both_ways_widely : both_ways)(
        passes, std::span(tracks).first(count));
  }
  work_ += passes.rows_taken * vector_loop_work(width);
  transpose(gradient_, expected.moves);
  std::ranges::transform(expected.moves.cells(), chances.moves.cells(),
                         expected.moves.cells().begin(), std::multiplies());
  return passes.log_likelihood;
}

}  // namespace xieta
