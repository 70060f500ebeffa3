#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

namespace xieta {

/// Spreads independent jobs over threads. Each job writes only its own result, so nothing depends
/// on how many threads there are.
struct Workers {
  using Progress = std::function<void(std::string_view stage, std::size_t done, std::size_t total)>;

  unsigned threads = 1;
  Progress progress;  ///< Optional. Called by one thread at a time.

  /// Runs job(0) .. job(count - 1), starting them in order. Rethrows the first job's failure.
  void run(std::string_view stage, std::size_t count,
           const std::function<void(std::size_t)>& job) const;

  /// The results of job(0) .. job(count - 1).
  template <class Job>
  auto map(std::string_view stage, std::size_t count, const Job& job) const {
    std::vector<decltype(job(count))> results(count);
    run(stage, count, [&](std::size_t i) { results[i] = job(i); });
    return results;
  }
};

}  // namespace xieta
