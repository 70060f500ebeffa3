// The step of a generated monitor, in C and in C++.
#ifndef XIETA_MONITOR_H
#define XIETA_MONITOR_H

#include "xieta/flash.h"

/// One CUSUM for each of `count` outputs. That of the output `seen` rises by `gain`, and each falls
/// by its entry of `drains`, in flash, but not below 0. If the one that rose reaches `threshold`,
/// all start again and the result is nonzero.
static inline int xieta_accumulate(uint16_t* sums, const uint8_t* drains, size_t count, size_t seen,
                                   unsigned gain, unsigned threshold) {
  for (size_t i = 0; i < count; ++i) {
    const unsigned sum = sums[i] + (i == seen ? gain : 0u);
    const unsigned drain = XIETA_READ(drains[i]);
    sums[i] = (uint16_t)(sum > drain ? sum - drain : 0u);
  }
  const int alarm = sums[seen] >= threshold;
  for (size_t i = 0; alarm && i < count; ++i) sums[i] = 0;
  return alarm;
}

#endif
