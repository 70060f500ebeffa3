#pragma once

#include <boost/align/aligned_allocator.hpp>
#include <cstdint>
#include <span>
#include <vector>

namespace xieta {

inline constexpr std::size_t max_hidden_states = 64;

/// Square matrices of one size, whose rows are padded with zeros to a whole number of vectors.
class MatrixStack {
 public:
  MatrixStack() = default;
  MatrixStack(std::size_t count, std::size_t size);

  std::size_t count() const { return count_; }
  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }
  std::span<float> row(std::size_t matrix, std::size_t i) {
    return {cells_.data() + (matrix * size_ + i) * width_, width_};
  }
  std::span<const float> row(std::size_t matrix, std::size_t i) const {
    return {cells_.data() + (matrix * size_ + i) * width_, width_};
  }
  std::span<float> cells() { return cells_; }
  std::span<const float> cells() const { return cells_; }

 private:
  std::size_t count_ = 0;
  std::size_t size_ = 0;
  std::size_t width_ = 0;
  std::vector<float, boost::alignment::aligned_allocator<float, 64>> cells_;
};

/// The E-step of Baum-Welch, for a sequence that names one matrix a step. Entry (i, j) of a matrix
/// is the chance of the step's output and of moving to j, from i. Negligible states are skipped, so
/// a nearly deterministic machine costs little whatever its size.
class ForwardBackward {
 public:
  /// Returns the log-likelihood. Adds to `gradient` what, times `chances`, is the expected number
  /// of each move, and to `starts` the posterior of the first state.
  double run(std::span<const std::uint32_t> sequence, const MatrixStack& chances,
             std::span<const float> start, MatrixStack& gradient, std::span<float> starts);

  /// Roughly the nanoseconds spent so far.
  double cost() const { return cost_; }

  struct Trellis {
    std::vector<float> weights;        ///< Of the states that count at each step, end to end.
    std::vector<std::uint8_t> states;  ///< Which states those are.
    std::vector<std::uint32_t> begins;
    std::vector<float> scales;
  };

 private:
  Trellis trellis_;
  double cost_ = 0;
};

}  // namespace xieta
