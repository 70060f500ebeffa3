#include "learn/hidden/forward_backward.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "support/vectorized.hpp"

namespace xieta {
namespace {

constexpr std::size_t lanes = 8;
constexpr std::array<std::size_t, 6> widths{8, 16, 24, 32, 48, max_hidden_states};
constexpr float negligible = 1e-4F;

using Lanes
    [[gnu::vector_size(lanes * sizeof(float)), gnu::aligned(alignof(float)), gnu::may_alias]] =
        float;
using Trellis = ForwardBackward::Trellis;

float sum(const Lanes& v) {
  const auto half =
      __builtin_shufflevector(v, v, 0, 1, 2, 3) + __builtin_shufflevector(v, v, 4, 5, 6, 7);
  const auto quarter = half + __builtin_shufflevector(half, half, 2, 3, 0, 1);
  return quarter[0] + quarter[1];
}

const Lanes* lanes_of(const float* row) { return reinterpret_cast<const Lanes*>(row); }
Lanes* lanes_of(float* row) { return reinterpret_cast<Lanes*>(row); }

template <std::size_t vectors>
double forward(std::span<const std::uint32_t> sequence, const MatrixStack& chances,
               std::span<const float> start, Trellis& trellis) {
  constexpr std::size_t width = vectors * lanes;
  const std::size_t size = chances.size();
  float* const weights = trellis.weights.data();
  std::uint8_t* const states = trellis.states.data();
  std::uint32_t end = 0;
  const auto keep = [&](const float* belief) {
    for (std::size_t i = 0; i < size; ++i) {
      weights[end] = belief[i];
      states[end] = i;
      end +=
          vectors == 1 || belief[i] > negligible;  // one vector is cheaper than a mispredicted loop
    }
  };

  keep(start.data());
  double log_likelihood = 0;
  double likelihood = 1;
  for (std::size_t t = 0; t < sequence.size(); ++t) {
    const float* matrix = chances.cells().data() + sequence[t] * size * width;
    Lanes belief[vectors] = {};
    for (std::uint32_t k = trellis.begins[t]; k < end; ++k) {
      const Lanes* row = lanes_of(matrix + states[k] * width);
      for (std::size_t v = 0; v < vectors; ++v) belief[v] += weights[k] * row[v];
    }
    Lanes all = belief[0];
    for (std::size_t v = 1; v < vectors; ++v) all += belief[v];
    const float chance = sum(all);
    const float scale = trellis.scales[t] = 1 / chance;
    Lanes scaled[vectors];
    for (std::size_t v = 0; v < vectors; ++v) scaled[v] = belief[v] * scale;
    trellis.begins[t + 1] = end;
    keep(reinterpret_cast<const float*>(scaled));
    if ((likelihood *= chance) < 1e-200) log_likelihood += std::log(std::exchange(likelihood, 1));
  }
  trellis.begins[sequence.size() + 1] = end;
  return log_likelihood + std::log(likelihood);
}

template <std::size_t vectors>
void backward(std::span<const std::uint32_t> sequence, const MatrixStack& chances,
              const Trellis& trellis, MatrixStack& gradient, std::span<float> starts) {
  constexpr std::size_t width = vectors * lanes;
  const float* const weights = trellis.weights.data();
  const std::uint8_t* const states = trellis.states.data();
  std::array<float, width> future;
  future.fill(1);
  for (std::size_t t = sequence.size(); t-- > 0;) {
    const std::size_t offset = sequence[t] * chances.size() * width;
    const float* matrix = chances.cells().data() + offset;
    float* sums = gradient.cells().data() + offset;
    Lanes later[vectors];
    for (std::size_t v = 0; v < vectors; ++v) {
      later[v] = lanes_of(future.data())[v] * trellis.scales[t];
    }
    future.fill(0);
    for (std::uint32_t k = trellis.begins[t], end = trellis.begins[t + 1]; k < end; ++k) {
      const std::size_t state = states[k];
      const float weight = weights[k];
      const Lanes* row = lanes_of(matrix + state * width);
      Lanes* sum_row = lanes_of(sums + state * width);
      Lanes dot = {};
      for (std::size_t v = 0; v < vectors; ++v) {
        dot += row[v] * later[v];
        sum_row[v] += weight * later[v];
      }
      future[state] = sum(dot);
    }
  }
  for (std::uint32_t k = 0; k < trellis.begins[1]; ++k) {
    starts[states[k]] += weights[k] * future[states[k]];
  }
}

/// Each width has code of its own, so that a belief stays in registers.
template <std::size_t index = 0>
double both_ways(std::span<const std::uint32_t> sequence, const MatrixStack& chances,
                 std::span<const float> start, Trellis& trellis, MatrixStack& gradient,
                 std::span<float> starts) {
  if constexpr (index + 1 < widths.size()) {
    if (chances.width() != widths[index]) {
      return both_ways<index + 1>(sequence, chances, start, trellis, gradient, starts);
    }
  }
  const double log_likelihood = forward<widths[index] / lanes>(sequence, chances, start, trellis);
  backward<widths[index] / lanes>(sequence, chances, trellis, gradient, starts);
  return log_likelihood;
}

XIETA_VECTORIZED double vectorized(std::span<const std::uint32_t> sequence,
                                   const MatrixStack& chances, std::span<const float> start,
                                   Trellis& trellis, MatrixStack& gradient,
                                   std::span<float> starts) {
  return both_ways(sequence, chances, start, trellis, gradient, starts);
}

}  // namespace

MatrixStack::MatrixStack(std::size_t count, std::size_t size)
    : count_(count),
      size_(size),
      width_(*std::ranges::lower_bound(widths, size)),
      cells_(count * size * width_) {}

double ForwardBackward::run(std::span<const std::uint32_t> sequence, const MatrixStack& chances,
                            std::span<const float> start, MatrixStack& gradient,
                            std::span<float> starts) {
  const std::size_t steps = sequence.size() + 2;
  if (trellis_.weights.size() < steps * chances.size() || trellis_.begins.size() < steps) {
    trellis_ = {std::vector<float>(2 * steps * chances.size()),
                std::vector<std::uint8_t>(2 * steps * chances.size()),
                std::vector<std::uint32_t>(2 * steps), std::vector<float>(2 * steps)};
  }
  const double log_likelihood = vectorized(sequence, chances, start, trellis_, gradient, starts);
  cost_ += steps * (18 + 0.6 * chances.size()) +
           trellis_.begins[steps - 1] * (1 + 0.06 * chances.width());
  return log_likelihood;
}

}  // namespace xieta
