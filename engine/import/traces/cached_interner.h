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

/// Most texts are a few words long, for which a call to memcmp() costs more than the comparison.
[[gnu::always_inline]] inline bool is_cached_value(std::string_view cached, std::string_view text) {
  constexpr std::size_t longest_inline = 32;
  const std::size_t size = text.size();
  if (cached.size() != size || size > longest_inline) return cached == text;
  const auto differs_at = [&]<class Word>(Word word, std::size_t at) {
    Word other = 0;
    std::memcpy(&word, cached.data() + at, sizeof word);
    std::memcpy(&other, text.data() + at, sizeof other);
    return static_cast<std::uint64_t>(word ^ other);
  };
  if (size < 4)
    return size == 0 || (differs_at(std::uint8_t{}, 0) | differs_at(std::uint8_t{}, size / 2) |
                         differs_at(std::uint8_t{}, size - 1)) == 0;
  if (size < 8) return (differs_at(std::uint32_t{}, 0) | differs_at(std::uint32_t{}, size - 4)) == 0;
  const auto word = [&](std::size_t at) { return differs_at(std::uint64_t{}, std::min(at, size - 8)); };
  return (word(0) | word(8) | word(16) | word(24)) == 0;
}

inline bool is_cached_value(const Launch& cached, const Launch& launch) {
  return cached == launch;
}

template <class Id, class Value, class View, class Hash = std::hash<View>>
class CachedInterner {
 public:
  [[gnu::always_inline]] Id intern(const View& value) {
    const std::uint64_t key = cache_key(value);
    Id& cached = cache_[(key ^ key >> 32U) * 0x9E3779B97F4A7C15ULL >> (64U - cache_bits)];
    if (index_of(cached) >= values_.size() || !is_cached_value(values_[cached], value))
      cached = look_up(value);
    return cached;
  }

  const Value& operator[](Id id) const { return values_[id]; }
  std::size_t size() const { return values_.size(); }

 private:
  static constexpr unsigned cache_bits = 13;

  [[gnu::noinline]] Id look_up(const View& value) { return values_.intern(value); }

  Interner<Id, Value, View, Hash> values_;
  std::vector<Id> cache_ = std::vector<Id>(std::size_t{1} << cache_bits);
};

}  // namespace ks
