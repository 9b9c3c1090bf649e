// Finds characters 32 bytes at a time, on processors that can. KS_AVX2 is defined only for x86.
#pragma once

#ifdef __SSE2__
#include <immintrin.h>

#include <cstdint>

/// Compiles a function for newer processors. Call it only if has_avx2().
#define KS_AVX2 gnu::target("avx2,bmi,popcnt")

namespace ks {

inline bool has_avx2() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
}

/// The same as match_64().
[[KS_AVX2]] inline std::uint64_t match_64_avx2(const char* text, char wanted) {
  const auto* halves = reinterpret_cast<const __m256i*>(text);
  const __m256i pattern = _mm256_set1_epi8(wanted);
  const int low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(halves), pattern));
  const int high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_loadu_si256(halves + 1), pattern));
  return std::uint64_t{static_cast<std::uint32_t>(high)} << 32U | static_cast<std::uint32_t>(low);
}

}  // namespace ks
#endif
