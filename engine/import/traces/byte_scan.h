// Finds characters 16 bytes at a time. It reads past the end of a text, so texts must be padded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace ks {

/// The zero bytes that must follow a scanned text.
inline constexpr std::size_t scan_padding = 64;

/// Owns a text and its padding.
class PaddedText {
 public:
  explicit PaddedText(std::string text = {}) : bytes_(std::move(text)) { bytes_.append(scan_padding, '\0'); }
  std::string_view view() const { return {bytes_.data(), bytes_.size() - scan_padding}; }

 private:
  std::string bytes_;
};

/// match_16() without vector instructions: marks the equal bytes of a word, and gathers the marks with a
/// multiplication.
[[gnu::always_inline]] inline std::uint32_t match_16_by_words(const char* text, char wanted) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  constexpr std::uint64_t low_bits = 0x7F * ones;
  std::uint32_t mask = 0;
  for (std::size_t half = 0; half < 2; ++half) {
    std::uint64_t word = 0;
    std::memcpy(&word, text + 8 * half, sizeof word);
    word ^= static_cast<unsigned char>(wanted) * ones;
    const std::uint64_t equal = ~(((word & low_bits) + low_bits) | word | low_bits) >> 7U;
    mask |= static_cast<std::uint32_t>(equal * 0x0102040810204080 >> 56U) << (8 * half);
  }
  return mask;
}

/// Bit i is set if text[i] is `wanted`.
[[gnu::always_inline]] inline std::uint32_t match_16(const char* text, char wanted) {
#ifdef __SSE2__
  const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(text));
  return static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(wanted))));
#else
  return match_16_by_words(text, wanted);
#endif
}

[[gnu::always_inline]] inline std::uint64_t match_64(const char* text, char wanted) {
  return std::uint64_t{match_16(text, wanted)} | std::uint64_t{match_16(text + 16, wanted)} << 16U |
         std::uint64_t{match_16(text + 32, wanted)} << 32U |
         std::uint64_t{match_16(text + 48, wanted)} << 48U;
}

/// Needs no padding.
inline std::int64_t count_lines(std::string_view text) {
  using Bytes = unsigned char __attribute__((vector_size(16)));
  constexpr std::size_t stride = sizeof(Bytes) * 128;  // Each byte's counter stays below 256.
  std::int64_t lines = 0;
  for (; text.size() >= stride; text.remove_prefix(stride)) {
    Bytes counts{};
    for (std::size_t i = 0; i < stride; i += sizeof(Bytes)) {
      Bytes bytes;
      std::memcpy(&bytes, text.data() + i, sizeof bytes);
      counts -= reinterpret_cast<Bytes>(bytes == '\n');
    }
    for (std::size_t i = 0; i < sizeof(Bytes); ++i) lines += counts[i];
  }
  for (const char c : text) lines += c == '\n' ? 1 : 0;
  return lines;
}

}  // namespace ks
