// The element and offset types that a `type` axis can name. A workload may define more of its own.
#pragma once

#include <kernelscope/platform.h>

#include <cstdint>

namespace ks {

template <class Real>
struct alignas(2 * sizeof(Real)) Complex {
  Real real;
  Real imag;

  KS_HOST_DEVICE friend Complex operator+(Complex a, Complex b) { return {a.real + b.real, a.imag + b.imag}; }
  KS_HOST_DEVICE friend Complex operator-(Complex a, Complex b) { return {a.real - b.real, a.imag - b.imag}; }
  KS_HOST_DEVICE friend bool operator==(Complex a, Complex b) { return a.real == b.real && a.imag == b.imag; }
  KS_HOST_DEVICE friend bool operator!=(Complex a, Complex b) { return !(a == b); }
};

inline namespace types {

using I8 = std::int8_t;
using I16 = std::int16_t;
using I32 = std::int32_t;
using I64 = std::int64_t;
using I128 = __int128_t;
using U8 = std::uint8_t;
using U16 = std::uint16_t;
using U32 = std::uint32_t;
using U64 = std::uint64_t;
using U128 = __uint128_t;
using F32 = float;
using F64 = double;
using C64 = Complex<float>;
using C128 = Complex<double>;

}  // namespace types

/// 64 well-mixed bits that depend only on the arguments (the SplitMix64 finaliser). Inputs made from it
/// can be made again anywhere, which is how a check knows them without keeping a copy.
KS_HOST_DEVICE inline std::uint64_t random_bits(std::uint64_t seed, std::uint64_t index) {
  std::uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15ULL + seed * 0xD1B54A32D192ED03ULL;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

}  // namespace ks
