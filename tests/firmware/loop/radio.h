// The link to the plant that plant.sh simulates, in C and in C++.
#ifndef RADIO_H
#define RADIO_H

#include "board.h"

enum { radio_lost = -'.', radio_closed = -'q' };

static inline void print(const char* text) {
  while (*text != 0) board_put((uint8_t)*text++);
}

/// Sends a packet at rate 0 or 1. Returns its signal strength in dBm, or one of the above.
static inline int32_t transmit(int rate) {
  print(rate == 0 ? "?slow\n" : "?fast\n");
  return -(int32_t)board_get();
}

#endif
