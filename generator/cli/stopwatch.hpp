#pragma once

#include <chrono>
#include <utility>

namespace xieta::cli {

class Stopwatch {
 public:
  /// Seconds since the last lap, or since construction.
  double lap() {
    const auto previous = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(last_ - previous).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace xieta::cli
