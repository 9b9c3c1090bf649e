// @summary CUB's public calls as a program makes them, to compare launches with the built-in workloads
// @backends cuda
// @axis Call type ExclusiveSum ExclusiveMax SumByKey SelectIf SelectIfInPlace SelectFlagged SelectFlaggedInPlace PartitionIf PartitionFlagged Encode NonTrivialRuns SortKeys SortPairs SegmentedSort SegmentedRadixSort
// @axis T type I32
// @axis CountT type I32 I64
// @axis Elements integer 2^16
// @axis MaxSegmentSize integer 8
// @interleave CountT
#include <kernelscope/workload.h>

#include <cub/device/device_partition.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>

template <class T>
struct OwnPredicate {
  T limit;
  __device__ bool operator()(const T& item) const { return item < limit; }
};

struct OwnMaximum {
  template <class T>
  __host__ __device__ T operator()(const T& a, const T& b) const {
    return a < b ? b : a;
  }
};

template <class T, class Count>
struct Arguments {
  const T* in;
  const T* values;
  const bool* flags;
  const Count* offsets;
  T* data;  // An input that may be overwritten.
  T* out;
  T* values_out;
  Count* starts;
  Count* lengths;
  Count* total;
  Count items;
  Count segments;
  OwnPredicate<T> predicate;
  T zero;
  int bits;
  cudaStream_t stream;
};

/// Defines a value of the Call axis. The function's arguments come from `a`.
#define CALL(Name, function, ...)                                              \
  struct Name {                                                                \
    template <class Arguments>                                                 \
    static cudaError_t run(void* storage, size_t& bytes, const Arguments& a) { \
      return cub::function(storage, bytes, __VA_ARGS__, a.stream);             \
    }                                                                          \
  }

CALL(ExclusiveSum, DeviceScan::ExclusiveSum, a.in, a.out, a.items);
CALL(ExclusiveMax, DeviceScan::ExclusiveScan, a.in, a.out, OwnMaximum{}, a.zero, a.items);
CALL(SumByKey, DeviceScan::ExclusiveSumByKey, a.in, a.values, a.out, a.items, cuda::std::equal_to<>{});
CALL(SelectIf, DeviceSelect::If, a.in, a.out, a.total, a.items, a.predicate);
CALL(SelectIfInPlace, DeviceSelect::If, a.data, a.total, a.items, a.predicate);
CALL(SelectFlagged, DeviceSelect::Flagged, a.in, a.flags, a.out, a.total, a.items);
CALL(SelectFlaggedInPlace, DeviceSelect::Flagged, a.data, a.flags, a.total, a.items);
CALL(PartitionIf, DevicePartition::If, a.in, a.out, a.total, a.items, a.predicate);
CALL(PartitionFlagged, DevicePartition::Flagged, a.in, a.flags, a.out, a.total, a.items);
CALL(Encode, DeviceRunLengthEncode::Encode, a.in, a.out, a.lengths, a.total, a.items);
CALL(NonTrivialRuns, DeviceRunLengthEncode::NonTrivialRuns, a.in, a.starts, a.lengths, a.total, a.items);
CALL(SortKeys, DeviceRadixSort::SortKeys, a.in, a.out, a.items, 0, a.bits);
CALL(SortPairs, DeviceRadixSort::SortPairs, a.in, a.out, a.values, a.values_out, a.items, 0, a.bits);
CALL(SegmentedSort, DeviceSegmentedSort::SortKeys, a.in, a.out, a.items, a.segments, a.offsets,
     a.offsets + 1);
CALL(SegmentedRadixSort, DeviceSegmentedRadixSort::SortKeys, a.in, a.out, a.items, a.segments, a.offsets,
     a.offsets + 1, 0, a.bits);

template <class Call, class T, class Count>
void workload(ks::State& state) {
  const std::int64_t items = state.count<Count>("Elements");
  // Segments are by turns as long and as short as the built-in workloads make them, so they are as many.
  const std::int64_t longest = state.integer("MaxSegmentSize");
  const std::int64_t pair = longest + longest / 2 + 1;
  if (items % pair != 0) ks::skip("Elements must be a multiple of " + std::to_string(pair));
  const std::int64_t segments = items / pair * 2;

  const auto random = KS_LAMBDA(std::int64_t i) {
    return ks::random_bits(1, i) % 100;
  };
  const auto in = state.input<T>(items, random);
  const auto values = state.input<T>(items, random);
  const auto flags = state.input<bool>(
      items, KS_LAMBDA(std::int64_t i) { return i % 2 == 0; });
  const auto offsets = state.input<Count>(
      segments + 1, KS_LAMBDA(std::int64_t i) { return i / 2 * pair + i % 2 * longest; });
  const auto out = state.buffer<T>(items);
  const auto values_out = state.buffer<T>(items);
  const auto starts = state.buffer<Count>(items);
  const auto lengths = state.buffer<Count>(items);
  const auto total = state.buffer<Count>(1);

  const auto call = [=](void* storage, size_t& bytes, cudaStream_t stream) {
    const Arguments<T, Count> arguments{in.data(),
                                        values.data(),
                                        flags.data(),
                                        offsets.data(),
                                        in.data(),
                                        out.data(),
                                        values_out.data(),
                                        starts.data(),
                                        lengths.data(),
                                        total.data(),
                                        static_cast<Count>(items),
                                        static_cast<Count>(segments),
                                        {50},
                                        T{},
                                        8 * sizeof(T),
                                        stream};
    ks::require(Call::run(storage, bytes, arguments));
  };
  size_t bytes = 0;
  call(nullptr, bytes, state.stream());
  const auto storage = state.buffer<std::uint8_t>(bytes);
  if (std::is_same_v<Call, SegmentedSort>) state.synchronizes();
  state.launch([=](ks::Stream stream) mutable { call(storage.data(), bytes, stream); });
}
