// The draw of a randomised controller, in C and in C++.
#ifndef XIETA_DETOUR_H
#define XIETA_DETOUR_H

#include "xieta/dice.h"
#include "xieta/step.h"

/// Draws once, and gives the entry of `detours` to go to. Each state has `count` of them.
static inline size_t xieta_detour(uint32_t* dice, const uint16_t* chances, size_t state,
                                  size_t count) {
  const size_t place = xieta_pick(dice, chances + state * count, count);
  return place < count ? state * count + place : XIETA_NO_ENTRY;
}

#endif
