#include "markov/large_vector.hpp"

#include <sys/mman.h>

#include <memory>

namespace xieta {

void prefer_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE) && defined(MADV_POPULATE_WRITE)
  constexpr std::size_t page = 4096, worthwhile = 32 * page;
  if (!std::align(page, worthwhile, memory, bytes)) return;
  for (const int advice : {MADV_HUGEPAGE, MADV_POPULATE_WRITE})
    madvise(memory, bytes / page * page, advice);
#endif
}

}  // namespace xieta
