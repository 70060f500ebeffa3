// Keeps tables in program memory, in C and in C++.
#ifndef XIETA_FLASH_H
#define XIETA_FLASH_H

#include <stddef.h>
#include <stdint.h>

// Clang has no `progmem`, so with it an AVR's tables stay in RAM.
#if defined(__AVR_HAVE_LPMX__) && !defined(__clang__)

// An AVR's flash is an address space of its own: indexing a table there would silently read RAM.
#define XIETA_FLASH __attribute__((__progmem__))

// Entries have one or two bytes, since a table with wider ones would not fit.
static inline __attribute__((__always_inline__)) uint16_t xieta_read_flash(const void* entry,
                                                                           size_t bytes) {
  if (bytes == 1) {
    uint8_t narrow;
    __asm__("lpm %0, Z" : "=r"(narrow) : "z"(entry));
    return narrow;
  }
  uint16_t wide;
  __asm__("lpm %A0, Z+\n\tlpm %B0, Z" : "=&r"(wide), "+z"(entry));
  return wide;
}

#define XIETA_READ(entry) \
  (__builtin_constant_p(entry) ? (entry) : xieta_read_flash(&(entry), sizeof(entry)))

#else

/// Marks a table's definition.
#define XIETA_FLASH
/// The value of an entry of such a table, at compile time or at run time.
#define XIETA_READ(entry) (entry)

#endif

#endif
