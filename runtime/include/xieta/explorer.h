// The parts of a generated explorer, in C and in C++.
#ifndef XIETA_EXPLORER_H
#define XIETA_EXPLORER_H

#include "xieta/dice.h"

/// 1 if xieta_dither() with these dice will draw its input with no regard to `wanted`, or else 0.
static inline size_t xieta_will_draw(uint32_t dice, size_t count, size_t wanted, uint16_t rate) {
  return wanted >= count || xieta_draw(&dice) < rate ? 1 : 0;
}

/// One of the `count` inputs whose entry of `allowed`, in flash, is 1. It is `wanted` if that is
/// allowed, except with a chance of `rate` in 65536. Otherwise all are equally likely.
static inline size_t xieta_dither(uint32_t* dice, const uint8_t* allowed, size_t count,
                                  size_t wanted, uint16_t rate) {
  if (wanted < count && xieta_draw(dice) >= rate && XIETA_READ(allowed[wanted]) != 0) return wanted;
  uint32_t choices = 0;
  for (size_t i = 0; i < count; ++i) choices += XIETA_READ(allowed[i]);
  uint32_t to_pass = (choices * xieta_draw(dice)) >> 16;
  size_t input = 0;
  while (XIETA_READ(allowed[input]) == 0 || to_pass-- > 0) ++input;
  return input;
}

/// Copies text from flash, with its terminator. Returns where that stands.
static inline char* xieta_put_text(char* end, const uint8_t* text) {
  for (; (*end = (char)XIETA_READ(*text)) != 0; ++text) ++end;
  return end;
}

/// Writes up to ten digits and a comma. Returns the place after them.
static inline char* xieta_put_cell(char* end, uint32_t number) {
  uint32_t power = 1;
  while (number / power >= 10) power *= 10;
  for (; power > 0; power /= 10) *end++ = (char)('0' + number / power % 10);
  *end++ = ',';
  return end;
}

#endif
