// Integer draws, in C and in C++. The generator uses the same ones.
#ifndef XIETA_DICE_H
#define XIETA_DICE_H

#include "xieta/flash.h"

/// Uniform on 0 .. 65535. `dice` is a counter whose value is hashed, so any seed will do, and seeds
/// that differ by 1 give unrelated draws. It is no source of secrets.
static inline uint16_t xieta_draw(uint32_t* dice) {
  uint32_t bits = *dice += UINT32_C(0x9e3779b9);
  bits = (bits ^ (bits >> 16)) * UINT32_C(0x85ebca6b);
  bits = (bits ^ (bits >> 13)) * UINT32_C(0xc2b2ae35);
  return (uint16_t)(bits >> 16);
}

/// Draws one of `count` chances in flash, each out of 65536. Returns `count` if none came up.
static inline size_t xieta_pick(uint32_t* dice, const uint16_t* chances, size_t count) {
  const uint16_t draw = xieta_draw(dice);
  uint32_t total = 0;
  size_t place = 0;
  while (place < count && (total += XIETA_READ(chances[place])) <= draw) ++place;
  return place;
}

#endif
