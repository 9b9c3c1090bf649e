// Checks a sort without sorting: the output must be in order, and hold the same items as the input.
#pragma once

#include "checks.h"
#include "segments.h"
#include "values.h"

namespace ks::builtin {

/// Values that never fall as the index rises. After a stable sort, they never fall among equal keys.
template <class T>
class RisingValues {
 public:
  explicit RisingValues(I64 count) : shift_(shift_below(count, I64{1} << std::min(exact_digits<T>, 62))) {}
  KS_HOST_DEVICE T operator()(I64 i) const { return static_cast<T>(i >> shift_); }

 private:
  int shift_;
};

/// A sum of these over an array is a fingerprint of its items that ignores their order.
template <class T>
KS_HOST_DEVICE U64 fingerprint(U64 context, T item) {
  const auto bits = same_bits<BitsOf<T>>(item);
  if constexpr (sizeof(T) == 16) context = random_bits(context, static_cast<U64>(bits >> 64U));
  return random_bits(random_bits(1, context), static_cast<U64>(bits));
}

struct WholeArray {
  KS_HOST_DEVICE I64 index_of(I64) const { return 0; }
};

inline void expect_in_order(I64 first_fault, const char* fault) {
  if (first_fault >= 0) wrong(std::string(fault) + " at item " + std::to_string(first_fault + 1));
}

/// `parts` is WholeArray or Segments.
template <class T, class Parts>
void expect_sorted_keys(Stream stream, Buffer<T> output, RandomValues<T> input, Parts parts) {
  const T* out = output.data();
  const I64 fall = find_first(
      stream, output.size() - 1,
      KS_LAMBDA(I64 i) { return out[i + 1] < out[i] && parts.index_of(i) == parts.index_of(i + 1); });
  expect_in_order(fall, "the keys are out of order");

  const U64 difference = sum_over(
      stream, output.size(), KS_LAMBDA(I64 i) {
        const I64 part = parts.index_of(i);
        return fingerprint(part, out[i]) - fingerprint(part, input(i));
      });
  if (difference != 0) wrong("the output does not hold the keys of the input");
}

/// For the values of a pair sort whose keys are right.
template <class KeyT, class ValueT>
void expect_stable_pairs(Stream stream, Buffer<KeyT> output_keys, Buffer<ValueT> output_values,
                         RandomValues<KeyT> input_keys, RisingValues<ValueT> input_values) {
  const KeyT* keys = output_keys.data();
  const ValueT* values = output_values.data();
  const U64 difference = sum_over(
      stream, output_keys.size(), KS_LAMBDA(I64 i) {
        return fingerprint(fingerprint(0, keys[i]), values[i]) -
               fingerprint(fingerprint(0, input_keys(i)), input_values(i));
      });
  if (difference != 0) wrong("the output does not hold the pairs of the input");

  const I64 fall = find_first(
      stream, output_keys.size() - 1,
      KS_LAMBDA(I64 i) { return keys[i] == keys[i + 1] && values[i + 1] < values[i]; });
  expect_in_order(fall, "the sort is not stable: equal keys changed places");
}

}  // namespace ks::builtin
