// An Interner behind a small direct-mapped cache. Rows repeat a few hundred names, lanes and launches, and
// a hit costs one weak hash and one comparison.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <vector>

#include "engine/model/dispatch.h"
#include "engine/model/interner.h"

namespace ks {

[[gnu::always_inline]] inline std::uint64_t cache_key(std::string_view text) {
  std::uint64_t key = text.size();
  if (text.size() < 8) {
    for (const char c : text) key = key << 8U ^ static_cast<unsigned char>(c);
    return key;
  }
  const auto word = [&](std::size_t at) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, sizeof bytes);
    return bytes;
  };
  const auto mix = [&](std::size_t a, std::size_t b, std::size_t c, std::size_t d) {
    key = std::rotl(key, 7) +
          (word(a) + std::rotl(word(b), 13) + std::rotl(word(c), 29) + std::rotl(word(d), 43));
  };
  std::size_t at = 0;
  for (; at + 32 < text.size(); at += 32) mix(at, at + 8, at + 16, at + 24);
  // The last words overlap, which spares a branch on the length.
  const std::size_t last = text.size() - 8;
  mix(std::min(at, last), std::min(at + 8, last), std::min(at + 16, last), last);
  return key;
}

inline std::uint64_t cache_key(const Launch& launch) {
  std::uint64_t key = launch.bytes_moved;
  for (const std::uint32_t extent : launch.grid) key = std::rotl(key, 11) + extent;
  for (const std::uint32_t extent : launch.block) key = std::rotl(key, 11) + extent;
  return std::rotl(std::rotl(key, 11) + launch.registers.value_or(0), 17) + launch.shared_bytes.value_or(0);
}

template <class Id, class Value, class View, class Hash = std::hash<View>>
class CachedInterner {
 public:
  Id intern(const View& value) {
    const std::uint64_t key = cache_key(value);
    Id& cached = cache_[(key ^ key >> 32U) * 0x9E3779B97F4A7C15ULL >> (64U - cache_bits)];
    if (index_of(cached) >= values_.size() || values_[cached] != value) cached = values_.intern(value);
    return cached;
  }

  const Value& operator[](Id id) const { return values_[id]; }
  std::size_t size() const { return values_.size(); }

 private:
  static constexpr unsigned cache_bits = 13;

  Interner<Id, Value, View, Hash> values_;
  std::vector<Id> cache_ = std::vector<Id>(std::size_t{1} << cache_bits);
};

}  // namespace ks
