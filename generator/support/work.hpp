#pragma once

// Searches count their work and never time it, so that no result depends on the machine. The unit
// is one multiply-add in a vectorised loop. The two ratios were set on g++ 12 and x86-64.
namespace xieta {

inline constexpr double loop_overhead = 24;
inline constexpr double scalar_step = 5;

inline double vector_loop_work(double length) { return loop_overhead + length; }
inline double scalar_loop_work(double length) { return loop_overhead + scalar_step * length; }

}  // namespace xieta
