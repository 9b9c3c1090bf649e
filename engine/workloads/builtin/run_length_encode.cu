// @summary Gives the key and the length of each run of equal keys
// @backends cuda hip host
// @axis T type I8 I16 I32 I64 I128 | I32
// @axis OffsetT type I32 U32 I64 U64
// @axis Elements integer 2^16 2^20 2^24 2^28 | 2^14 2^17
// @axis MaxRunLength integer 2 16 256
#include "support/checks.h"
#include "support/library.h"
#include "support/segments.h"

#if KS_CUDA
#include "support/cub_run_length.h"
#endif

template <class T, class OffsetT>
void launch_encode(ks::State& state, ks::Buffer<T> in, ks::Buffer<T> keys, ks::Buffer<OffsetT> lengths,
                   ks::Buffer<OffsetT> run_count) {
  using namespace ks::builtin;
  [[maybe_unused]] const auto count = static_cast<OffsetT>(in.size());
#if KS_CUDA
  launch_cub_encode(state, in, keys, lengths, run_count);
#elif KS_HIP
  if constexpr (std::is_same_v<OffsetT, ks::U32>) {
    state.set_note(rocprim_takes_u32);
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, ks::Stream stream) {
      return rocprim::run_length_encode(storage, bytes, in.data(), count, keys.data(), lengths.data(),
                                        run_count.data(), stream);
    });
  } else {
    ks::converted(rocprim_takes_u32);
  }
#else
  state.launch([=](ks::Stream) {
    const T* from = in.data();
    T* key = keys.data();
    OffsetT* length = lengths.data();
    OffsetT runs = 0;
    for_each_run(from, count, [&](OffsetT begin, OffsetT end) {
      key[runs] = from[begin];
      length[runs++] = end - begin;
    });
    *run_count.data() = runs;
  });
#endif
}

template <class T>
struct KeyOfRun {
  ks::builtin::SegmentKeys<T> keys;
  KS_HOST_DEVICE T operator()(std::int64_t run) const { return keys.of_segment(run); }
};

struct LengthOfRun {
  ks::builtin::Segments runs;
  KS_HOST_DEVICE std::int64_t operator()(std::int64_t run) const { return runs.length(run); }
};

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const std::int64_t count = state.count<OffsetT>("Elements");
  const Segments runs(state.seed(), count, 1, longest_segment(state, "MaxRunLength"));
  const auto in = state.input<T>(count, SegmentKeys<T>{runs});
  const auto keys = state.buffer<T>(runs.count());
  const auto lengths = state.buffer<OffsetT>(runs.count());
  const auto run_count = state.buffer<OffsetT>(1);
  launch_encode(state, in, keys, lengths, run_count);

  state.check([=](ks::Stream stream) { expect_count(stream, run_count, runs.count(), "runs"); });
  state.expect(keys, KeyOfRun<T>{{runs}});
  state.expect(lengths, LengthOfRun{runs});
  state.set_items(count);
  state.set_bytes(1.0 * count * sizeof(T) + 1.0 * runs.count() * (sizeof(T) + sizeof(OffsetT)) +
                  sizeof(OffsetT));
}
