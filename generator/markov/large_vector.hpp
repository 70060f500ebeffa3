#pragma once

#include <cstddef>
#include <vector>

namespace xieta {

/// Asks the system for this memory at once, and in large pages. Faulting it in by small ones costs
/// more than several sweeps over it.
void prefer_large_pages(void* memory, std::size_t bytes);

template <class T>
void reserve_large(std::vector<T>& vector, std::size_t size) {
  if (size <= vector.capacity()) return;
  vector.reserve(size);
  prefer_large_pages(vector.data(), size * sizeof(T));
}

/// New elements are zero.
template <class T>
void resize_large(std::vector<T>& vector, std::size_t size) {
  reserve_large(vector, size);
  vector.resize(size);
}

template <class T = double>
std::vector<T> large_vector(std::size_t size) {
  std::vector<T> vector;
  resize_large(vector, size);
  return vector;
}

}  // namespace xieta
