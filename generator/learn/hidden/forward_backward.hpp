#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "learn/hidden/estimate.hpp"

namespace xieta {

/// The E-step of Baum-Welch. Entry (i, j) of an edge's matrix is the chance of the edge's output
/// and of moving to j, from i. A large machine skips its negligible states, so a nearly
/// deterministic one costs little whatever its size.
class ForwardBackward {
 public:
  /// `log` must outlive this.
  ForwardBackward(const EdgeLog& log, std::size_t states);

  /// Returns the log-likelihood of these pieces, and sets `expected` to their counts.
  double run(std::span<const EdgeLog::Piece> pieces, const Parameters& chances, Counts& expected);

  /// The work done so far, as support/work.hpp counts it.
  double work() const { return work_; }

  /// What the forward pass over one piece leaves for the backward one, by step.
  struct Trellis {
    MatrixStack::Cells beliefs;
    std::vector<std::uint64_t> supports;  ///< A bit for each state that is not negligible.
    std::vector<float> scales;            ///< 1 over the chance of the step.
  };

 private:
  const EdgeLog& log_;
  MatrixStack transposed_;
  MatrixStack gradient_;
  std::vector<Trellis> trellises_;
  double work_ = 0;
};

}  // namespace xieta
