#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace xieta {

/// Dense, row by row.
template <class T>
class Matrix {
 public:
  Matrix() = default;
  Matrix(std::size_t rows, std::size_t columns, T value = T())
      : rows_(rows), columns_(columns), cells_(rows * columns, value) {}

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }
  std::span<T> operator[](std::size_t row) { return {cells_.data() + row * columns_, columns_}; }
  std::span<const T> operator[](std::size_t row) const {
    return {cells_.data() + row * columns_, columns_};
  }
  std::span<T> cells() { return cells_; }
  std::span<const T> cells() const { return cells_; }

 private:
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
  std::vector<T> cells_;
};

/// target += factor × source, for ranges of one length.
template <class Target, class T, class Source>
void add_scaled(Target&& target, T factor, const Source& source) {
  T* __restrict to = target.data();
  const T* __restrict from = source.data();
  for (std::size_t i = 0, size = target.size(); i < size; ++i) to[i] += factor * from[i];
}

}  // namespace xieta
