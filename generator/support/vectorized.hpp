#pragma once

/// Compiles a function and all that it calls twice, and lets the loader pick the copy that the
/// processor can run. A packaged build so gets 256-bit arithmetic without -march=native.
#if defined(__x86_64__) && !defined(__clang__)
#define XIETA_VECTORIZED __attribute__((target_clones("fma", "default"), flatten))
#else
#define XIETA_VECTORIZED
#endif
