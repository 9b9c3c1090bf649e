// Inputs whose scans have a closed form, exact in every type and in any order of combining.
#pragma once

#include "values.h"

namespace ks::builtin {

/// The steps between random whole-number heights. A sum of neighbouring steps is the difference of two
/// heights, so it neither overflows nor rounds, however long the array is.
template <class T>
struct RandomSteps {
  U64 seed;

  KS_HOST_DEVICE T height(I64 i) const {
    if constexpr (is_complex<T>) {
      using Real = decltype(T::real);
      const auto bits = random_item<U32>(seed, i);
      return {static_cast<Real>(bits & 0xFFFFU), static_cast<Real>(bits >> 16U)};
    } else if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(random_item<U16>(seed, i));
    } else {
      return static_cast<T>(random_item<BitsOf<T>>(seed, i) >> 1U);
    }
  }
  KS_HOST_DEVICE T sum(I64 begin, I64 end) const { return static_cast<T>(height(end) - height(begin)); }
  KS_HOST_DEVICE T operator()(I64 i) const {
    // This is i + 1, spelled so that nvcc sees which of the items that one thread fills share a hash.
    constexpr I64 last = 16 / sizeof(T) - 1;
    const I64 next = (i & last) == last ? i + 1 : (i & ~last) | ((i & last) + 1);
    return sum(i, next);
  }
};

/// Noise under a ceiling that rises by one at a random place on each stair. The maximum of plain noise
/// would stop changing after a few items, and could not tell one part of the array from another.
template <class T>
class NoisyStairs {
 public:
  NoisyStairs(U64 seed, I64 count)
      : seed_(seed), shift_(shift_below(count / group + 1, sizeof(T) == 1 ? 127 : 1 << 14)) {}

  KS_HOST_DEVICE T operator()(I64 i) const {
    const U32 level = stair(i);
    const U32 noise = random_item<U8>(seed_, i) * (level + 1) >> 8U;
    return from_integer<T>(static_cast<I32>(i == peak(level) ? level + 1 : noise));
  }
  KS_HOST_DEVICE T maximum_before(I64 i) const {
    const U32 level = stair(i);
    return from_integer<T>(static_cast<I32>(i > peak(level) ? level + 1 : level));
  }

 private:
  /// Stairs are whole groups, so the items that one thread fills share their peak.
  static constexpr I64 group = 16;

  KS_HOST_DEVICE U32 stair(I64 i) const { return static_cast<U32>(static_cast<U64>(i) / group >> shift_); }
  KS_HOST_DEVICE I64 peak(U32 level) const {
    const I64 length = group << shift_;
    return level * length + static_cast<I64>(random_bits(seed_ + 1, level) & static_cast<U64>(length - 1));
  }

  U64 seed_;
  int shift_;
};

}  // namespace ks::builtin
