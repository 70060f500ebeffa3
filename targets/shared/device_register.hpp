#pragma once

#include <stdint.h>

template <class Word = uint32_t>
inline volatile Word& device_register(uintptr_t address) {
  return *reinterpret_cast<volatile Word*>(address);  // NOLINT(performance-no-int-to-ptr)
}
