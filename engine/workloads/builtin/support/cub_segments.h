// The arguments of CUB's two segmented sorts.
#pragma once

#include <cub/util_type.cuh>

#include "cub_launch.h"
#include "segmented_sort.h"

namespace ks::builtin {

#if CUB_VERSION < 300000
constexpr bool ascending = false;
#else
constexpr cub::SortOrder ascending = cub::SortOrder::Ascending;
#endif

/// Tells CUB to leave the input alone. The result then lands in the second buffer.
constexpr bool may_overwrite = false;

template <class T, class Count>
struct CubSegments {
  /// A call that is only captured may have fewer items than `all`, and then no more segments than items.
  template <class OffsetT>
  CubSegments(SegmentedKeys<T, OffsetT> all, Count count)
      : keys(all.in.data(), all.out.data()),
        items(count),
        segments(static_cast<Count>(std::min<I64>(count, all.segment_count()))),
        begins(array_of<Count>(all.offsets)),
        ends(begins == nullptr ? nullptr : begins + 1) {}

  cub::DoubleBuffer<T> keys;
  cub::DoubleBuffer<cub::NullType> no_values;
  Count items;
  Count segments;
  const Count* begins;
  const Count* ends;
};

}  // namespace ks::builtin
