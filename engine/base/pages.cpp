#include "engine/base/pages.h"

#include <sys/mman.h>
#include <unistd.h>

#include <memory>

namespace ks {

void map_pages_ahead([[maybe_unused]] std::span<std::byte> memory) {
#ifdef MADV_POPULATE_WRITE
  const auto page = static_cast<std::size_t>(::getpagesize());
  void* first = memory.data();
  std::size_t size = memory.size();
  if (std::align(page, page, first, size) != nullptr)
    ::madvise(first, size / page * page, MADV_POPULATE_WRITE);
#endif
}

}  // namespace ks
