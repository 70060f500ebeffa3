#pragma once

#include <algorithm>
#include <functional>

#include "support/matrix.hpp"
#include "support/random.hpp"
#include "support/vectorized.hpp"

namespace xieta {

/// A table with a column for each node of a plan, and more up to a whole number of vectors.
class NodeTable : public Matrix<float> {
 public:
  static constexpr std::size_t lanes = 8;
  using Lanes = Unaligned<float, lanes>;

  static std::size_t padded(std::size_t count) { return (count + lanes - 1) / lanes * lanes; }

  NodeTable() = default;
  NodeTable(std::size_t rows, std::size_t nodes) : Matrix(rows, padded(nodes)) {}

  /// The cells from this column on.
  Lanes& at(std::size_t row, std::size_t column) {
    return *reinterpret_cast<Lanes*>(&(*this)[row][column]);
  }
  const Lanes& at(std::size_t row, std::size_t column) const {
    return *reinterpret_cast<const Lanes*>(&(*this)[row][column]);
  }
};

/// One step of SoftChoice::ascend().
struct AscentStep {
  float pace;        ///< For an option whose advantage is the mean one in size.
  float sharpening;  ///< Favours the options that are likely already.
  float floor;       ///< The share that is spread evenly, so that no option dies out.
};

/// For each node, the chances of some options: its inputs, or where one of its edges leads.
class SoftChoice {
 public:
  /// Each node starts with its `present` option, and a share `noise` spread at random.
  SoftChoice(std::size_t options, std::size_t nodes,
             const std::function<bool(std::size_t node, std::size_t option)>& is_allowed,
             const std::function<std::size_t(std::size_t node)>& present, double noise,
             Random& random)
      : chances_(options, nodes), allowed_(options, nodes) {
    for (std::size_t node = 0; node < nodes; ++node) {
      float sum = tiny;
      for (std::size_t option = 0; option < options; ++option) {
        if (!is_allowed(node, option)) continue;
        allowed_[option][node] = 1.0F / options;
        sum += chances_[option][node] =
            2 * noise * random.unit() / options + (option == present(node) ? 1 - noise : 0);
      }
      for (std::size_t option = 0; option < options; ++option) chances_[option][node] /= sum;
    }
  }

  /// By option and node.
  const NodeTable& chances() const { return chances_; }

  std::size_t likeliest(std::size_t node) const {
    std::size_t best = 0;
    for (std::size_t option = 1; option < chances_.rows(); ++option) {
      if (chances_[option][node] > chances_[best][node]) best = option;
    }
    return best;
  }

  /// A multiplicative-weights step towards the options of most worth. Advantages are taken in units
  /// of their own mean size, so a node that is seldom visited learns as fast as any.
  void ascend(const NodeTable& worths, AscentStep step) {
    using Lanes = NodeTable::Lanes;
    constexpr float most_fall = -0.5;
    const std::size_t options = chances_.rows();
    for (std::size_t c = 0; c < chances_.columns(); c += NodeTable::lanes) {
      Lanes mean{}, spread{}, sum{};
      for (std::size_t k = 0; k < options; ++k) mean += chances_.at(k, c) * worths.at(k, c);
      for (std::size_t k = 0; k < options; ++k) {
        const Lanes advantage = worths.at(k, c) - mean;
        spread += chances_.at(k, c) * (advantage < 0 ? -advantage : advantage);
      }
      const Lanes scale = step.pace / (spread + tiny);
      for (std::size_t k = 0; k < options; ++k) {
        Lanes& chance = chances_.at(k, c);
        Lanes rise = (worths.at(k, c) - mean) * scale + step.sharpening * chance;
        rise = rise > 1 ? 1 : rise < most_fall ? most_fall : rise;
        sum += chance = chance * (1 + rise) + step.floor * allowed_.at(k, c);
      }
      sum = 1 / (sum + tiny);
      for (std::size_t k = 0; k < options; ++k) chances_.at(k, c) *= sum;
    }
  }

 private:
  static constexpr float tiny = 1e-15;  ///< Keeps a padding column from dividing by 0.

  NodeTable chances_;
  NodeTable allowed_;  ///< Even odds, but 0 for an option that the node may not take.
};

}  // namespace xieta
