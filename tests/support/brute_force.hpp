#pragma once

#include <functional>
#include <vector>

#include "domain/controller.hpp"
#include "domain/model.hpp"
#include "support/random.hpp"

namespace xieta::test {

using Vector = std::vector<double>;
using Matrix = std::vector<Vector>;

/// Inputs x0, x1, ... and outputs y0, y1, ...
Symbols numbered_symbols(std::size_t inputs, std::size_t outputs);

/// A tracked model whose probabilities are eighths and whose rewards are small whole numbers, so
/// that zeros and ties are common. With `intervals`, bounds lie up to a quarter to either side.
Model coarse_model(Random& random, std::size_t states, std::size_t inputs, std::size_t outputs,
                   bool intervals = false);

/// Solves v = reward + weights·v by dense elimination.
Vector dense_values(const Matrix& weights, const Vector& reward);

/// The corners of the distributions within these bounds.
Matrix vertices(const std::vector<Interval>& bounds);

/// Calls `visit` with every way to pick a number below each of `counts`.
void for_each_pick(const std::vector<std::size_t>& counts,
                   const std::function<void(const std::vector<std::size_t>&)>& visit);

/// Each state's least and greatest value under these inputs, over all corners of all rows.
std::vector<Interval> brute_force_values(const Model& model, const std::vector<Input>& inputs,
                                         double discount);

}  // namespace xieta::test
