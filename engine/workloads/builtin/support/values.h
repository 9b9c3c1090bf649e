// Input values as functions of a seed and an index, so that a check can make any of them again.
#pragma once

#include <kernelscope/workload.h>

#include <cmath>
#include <type_traits>

namespace ks::builtin {

template <class T>
constexpr bool is_complex = std::is_same_v<T, C64> || std::is_same_v<T, C128>;

/// Unlike std::is_signed, this knows I128 in strict ISO mode.
template <class T>
constexpr bool is_signed_number = static_cast<T>(-1) < static_cast<T>(1);

/// The unsigned integer as wide as T.
template <class T>
using BitsOf =
    std::conditional_t<sizeof(T) == 1, U8,
                       std::conditional_t<sizeof(T) == 2, U16,
                                          std::conditional_t<sizeof(T) == 4, U32,
                                                             std::conditional_t<sizeof(T) == 8, U64, U128>>>>;

template <class T>
constexpr BitsOf<T> top_bit = BitsOf<T>{1} << (8 * sizeof(T) - 1);

/// T holds every whole number from 0 up to 2 to this power, exclusive.
template <class T>
constexpr int exact_digits = std::is_same_v<T, F32> || std::is_same_v<T, C64> ? 24
                             : std::is_same_v<T, F64> || std::is_same_v<T, C128>
                                 ? 53
                                 : 8 * static_cast<int>(sizeof(T)) - 1;

template <class To, class From>
KS_HOST_DEVICE To same_bits(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

template <class T>
KS_HOST_DEVICE T from_integer(I32 value) {
  if constexpr (is_complex<T>) {
    using Real = decltype(T::real);
    return {static_cast<Real>(value), static_cast<Real>(value) / 2};
  } else {
    return static_cast<T>(value);
  }
}

/// How far the indices below `count` must be shifted right to lie below `limit`.
inline int shift_below(I64 count, I64 limit) {
  int shift = 0;
  while ((count - 1) >> shift >= limit) ++shift;
  return shift;
}

/// Item `index` of a random array. Narrow neighbours share one hash, which keeps fills cheap.
template <class Bits>
KS_HOST_DEVICE Bits random_item(U64 seed, U64 index) {
  if constexpr (sizeof(Bits) == 16) {
    return static_cast<U128>(random_bits(seed, 2 * index + 1)) << 64U | random_bits(seed, 2 * index);
  } else {
    constexpr U64 per_word = 8 / sizeof(Bits);
    return static_cast<Bits>(random_bits(seed, index / per_word) >> (index % per_word * 8 * sizeof(Bits)));
  }
}

/// Maps uniform bits to a value that is uniform over T's range.
template <class T>
KS_HOST_DEVICE T spread_over_range(BitsOf<T> bits) {
  if constexpr (std::is_same_v<T, F32>) {
    return static_cast<F32>(static_cast<I32>(bits)) * 0x1p96F;
  } else if constexpr (std::is_same_v<T, F64>) {
    return static_cast<F64>(static_cast<I64>(bits)) * 0x1p960;
  } else {
    return static_cast<T>(bits);
  }
}

inline double entropy_of(const State& state) {
  const double entropy = state.real("Entropy");
  if (!(entropy >= 0 && entropy <= 1)) skip("Entropy must be from 0 to 1");
  return entropy;
}

/// How many uniform values to AND together to come nearest to this entropy per bit: 1 for 1, 3 for 0.544
/// and 5 for 0.201. It is 0 for no entropy.
inline int draws_for_entropy(double entropy) {
  if (entropy == 0) return 0;
  const auto distance = [&](int draws) {
    const double set = std::ldexp(1.0, -draws);
    return std::abs(-set * std::log2(set) - (1 - set) * std::log2(1 - set) - entropy);
  };
  int draws = 1;
  while (draws < 16 && distance(draws + 1) < distance(draws)) ++draws;
  return draws;
}

/// Each value is the AND of `draws` uniform ones. With no draws, all values are equal. No floating-point
/// value is infinite, NaN or -0, so they sort by value as they do by bits.
template <class T>
struct RandomValues {
  static_assert(!is_complex<T>, "this workload needs a type that has an order");

  U64 seed;
  int draws = 1;

  /// Eight bytes of the array.
  KS_HOST_DEVICE U64 word(U64 index) const {
    U64 result = draws == 0 ? 0x2A2A2A2A2A2A2A2AULL : ~U64{0};
    for (int draw = 0; draw < draws; ++draw) {
      const U64 bits = random_bits(seed + draw, index);
      if constexpr (std::is_same_v<T, F32>) {
        const U64 low = same_bits<U32>(spread_over_range<F32>(static_cast<U32>(bits)));
        const U64 high = same_bits<U32>(spread_over_range<F32>(static_cast<U32>(bits >> 32U)));
        result &= high << 32U | low;
      } else if constexpr (std::is_same_v<T, F64>) {
        result &= same_bits<U64>(spread_over_range<F64>(bits));
      } else {
        result &= bits;
      }
    }
    return result;
  }

  KS_HOST_DEVICE T operator()(I64 i) const {
    const U64 byte = static_cast<U64>(i) * sizeof(T);
    if constexpr (sizeof(T) == 16) {
      return static_cast<T>(static_cast<U128>(word(byte / 8 + 1)) << 64U | word(byte / 8));
    } else {
      return same_bits<T>(static_cast<BitsOf<T>>(word(byte / 8) >> (byte % 8 * 8)));
    }
  }
};

template <class T>
void fill_by_words(Stream stream, T* out, I64 count, RandomValues<T> values) {
  const I64 bytes = count * static_cast<I64>(sizeof(T));
  for_each(
      stream, (bytes + 7) / 8, KS_LAMBDA(I64 index) {
        if (index < bytes / 8) {
          reinterpret_cast<U64*>(out)[index] = values.word(index);
        } else {
          for (I64 i = index * 8 / static_cast<I64>(sizeof(T)); i < count; ++i) out[i] = values(i);
        }
      });
}

/// Like State::input, but it draws once for each eight bytes and not for each item.
template <class T>
Buffer<T> random_input(State& state, I64 count, RandomValues<T> values) {
  const auto items = state.buffer<T>(count);
  state.fill([=](Stream stream) { fill_by_words(stream, items.data(), count, values); });
  return items;
}

}  // namespace ks::builtin
