// A least-significant-digit radix sort for the CPU.
#pragma once

#include <array>

#include "values.h"

namespace ks::builtin {

/// Bits whose unsigned order is the order of the keys.
template <class T>
BitsOf<T> ordered_bits(T key) {
  const auto bits = same_bits<BitsOf<T>>(key);
  if constexpr (std::is_floating_point_v<T>) {
    if ((bits & top_bit<T>) != 0) return ~bits;
  }
  return is_signed_number<T> ? static_cast<BitsOf<T>>(bits ^ top_bit<T>) : bits;
}

/// The three arrays of a sort that leaves its input alone.
template <class T>
struct SortArrays {
  const T* in = nullptr;
  T* out = nullptr;
  T* spare = nullptr;

  /// Passes alternate between two arrays, so that the last one writes the output.
  T* target(int pass, int passes) const { return (passes - pass) % 2 == 1 ? out : spare; }
  const T* source(int pass, int passes) const { return pass == 0 ? in : target(pass - 1, passes); }
};

/// Sorts the items from `begin` to `end`. Where ValueT is void there are only keys.
template <class OffsetT, class KeyT, class ValueT = void>
void host_radix_sort(OffsetT begin, OffsetT end, SortArrays<KeyT> keys, SortArrays<ValueT> values = {}) {
  constexpr int passes = sizeof(KeyT);
  for (int pass = 0; pass < passes; ++pass) {
    const KeyT* from = keys.source(pass, passes);
    KeyT* to = keys.target(pass, passes);
    const auto digit = [&](OffsetT i) { return static_cast<U8>(ordered_bits(from[i]) >> (8 * pass)); };

    std::array<OffsetT, 256> next{};
    for (OffsetT i = begin; i < end; ++i) ++next[digit(i)];
    OffsetT start = begin;
    for (OffsetT& entry : next) {
      const OffsetT items = entry;
      entry = start;
      start += items;
    }
    for (OffsetT i = begin; i < end; ++i) {
      const OffsetT place = next[digit(i)]++;
      to[place] = from[i];
      if constexpr (!std::is_void_v<ValueT>)
        values.target(pass, passes)[place] = values.source(pass, passes)[i];
    }
  }
}

}  // namespace ks::builtin
