#include "engine/base/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace ks {

std::string digest_of(std::string_view content) {
  const XXH128_hash_t hash = XXH3_128bits(content.data(), content.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace ks
