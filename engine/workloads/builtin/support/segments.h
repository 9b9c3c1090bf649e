// Cuts an array into segments of random length, without a table: any boundary costs one hash.
#pragma once

#include <kernelscope/workload.h>

#include "values.h"

namespace ks::builtin {

/// Segments come in pairs of one total length, cut at a random place. That makes each length uniform
/// from `shortest` to `longest`, and puts each pair at a known offset. The array's end cuts the last short.
class Segments {
 public:
  Segments(U64 seed, I64 items, I64 shortest, I64 longest)
      : seed_(static_cast<U32>(random_bits(seed, 0))),
        lengths_(static_cast<U32>(longest - shortest + 1)),
        items_(items),
        shortest_(shortest),
        pair_length_(shortest + longest),
        reciprocal_(~U64{0} / static_cast<U64>(shortest + longest)) {}

  KS_HOST_DEVICE I64 items() const { return items_; }
  I64 count() const { return items_ == 0 ? 0 : index_of(items_ - 1) + 1; }

  KS_HOST_DEVICE I64 begin(I64 segment) const {
    const I64 pair = segment / 2;
    const I64 offset = pair * pair_length_ + (segment % 2 == 0 ? 0 : cut(pair));
    return offset < items_ ? offset : items_;
  }
  KS_HOST_DEVICE I64 length(I64 segment) const { return begin(segment + 1) - begin(segment); }

  KS_HOST_DEVICE I64 index_of(I64 item) const {
    // A GPU has no 64-bit divider. This quotient is at most one too small.
    auto pair = static_cast<I64>(static_cast<U128>(static_cast<U64>(item)) * reciprocal_ >> 64U);
    I64 within = item - pair * pair_length_;
    if (within >= pair_length_) {
      within -= pair_length_;
      ++pair;
    }
    return 2 * pair + (within >= cut(pair) ? 1 : 0);
  }

 private:
  KS_HOST_DEVICE I64 cut(I64 pair) const {
    U32 bits = (static_cast<U32>(pair) + seed_) * 0x9E3779B1U + static_cast<U32>(pair >> 32);
    bits = (bits ^ (bits >> 16U)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13U)) * 0xC2B2AE35U;
    return shortest_ + static_cast<I64>(static_cast<U64>(bits) * lengths_ >> 32U);
  }

  U32 seed_;
  U32 lengths_;
  I64 items_;
  I64 shortest_;
  I64 pair_length_;
  U64 reciprocal_;
};

/// Reads an axis that gives the longest segment.
inline I64 longest_segment(const State& state, const char* axis) {
  const I64 longest = state.integer(axis);
  if (longest < 1 || longest > I64{1} << 31U) skip(std::string(axis) + " must be from 1 to 2^31");
  return longest;
}

/// Keys that are equal within a segment and differ between neighbouring segments.
template <class T>
struct SegmentKeys {
  Segments segments;

  KS_HOST_DEVICE T of_segment(I64 segment) const {
    return from_integer<T>(static_cast<I32>(segment & 0xFFFFFF));
  }
  KS_HOST_DEVICE T operator()(I64 i) const { return of_segment(segments.index_of(i)); }
};

/// On the CPU, calls found(begin, end) for each run of equal keys, in order.
template <class T, class OffsetT, class Found>
void for_each_run(const T* keys, OffsetT count, Found found) {
  OffsetT begin = 0;
  for (OffsetT i = 1; i < count; ++i) {
    if (keys[i] == keys[begin]) continue;
    found(begin, i);
    begin = i;
  }
  if (count > 0) found(begin, count);
}

}  // namespace ks::builtin
