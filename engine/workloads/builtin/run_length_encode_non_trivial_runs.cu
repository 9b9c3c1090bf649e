// @summary Gives the offset and the length of each run of two or more equal keys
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
void launch_find_runs(ks::State& state, ks::Buffer<T> in, ks::Buffer<OffsetT> offsets,
                      ks::Buffer<OffsetT> lengths, ks::Buffer<OffsetT> run_count) {
  using namespace ks::builtin;
  [[maybe_unused]] const auto count = static_cast<OffsetT>(in.size());
#if KS_CUDA
  launch_cub_find_runs(state, in, offsets, lengths, run_count);
#elif KS_HIP
  if constexpr (std::is_same_v<OffsetT, ks::U32>) {
    state.set_note(rocprim_takes_u32);
    state.synchronizes();  // Older versions read back the count of all runs.
    launch_with_storage(state, [=](void* storage, std::size_t& bytes, ks::Stream stream) {
      return rocprim::run_length_encode_non_trivial_runs(storage, bytes, in.data(), count, offsets.data(),
                                                         lengths.data(), run_count.data(), stream);
    });
  } else {
    ks::converted(rocprim_takes_u32);
  }
#else
  state.launch([=](ks::Stream) {
    OffsetT* offset = offsets.data();
    OffsetT* length = lengths.data();
    OffsetT runs = 0;
    for_each_run(in.data(), count, [&](OffsetT begin, OffsetT end) {
      if (end - begin == 1) return;
      offset[runs] = begin;
      length[runs++] = end - begin;
    });
    *run_count.data() = runs;
  });
#endif
}

struct IsLongRun {
  ks::builtin::Segments runs;
  KS_HOST_DEVICE bool operator()(std::int64_t run) const { return runs.length(run) > 1; }
};

/// Returns how many runs should have been found.
template <class OffsetT>
std::int64_t expect_long_runs(ks::Stream stream, ks::builtin::Segments runs, const OffsetT* offsets,
                              const OffsetT* lengths) {
  return ks::builtin::expect_ranked(
      stream, runs.count(), "run", IsLongRun{runs}, KS_LAMBDA(std::int64_t run, std::int64_t rank) {
        const std::int64_t length = runs.length(run);
        return length == 1 || (static_cast<std::int64_t>(offsets[rank]) == runs.begin(run) &&
                               static_cast<std::int64_t>(lengths[rank]) == length);
      });
}

template <class T, class OffsetT>
void workload(ks::State& state) {
  using namespace ks::builtin;
  const std::int64_t count = state.count<OffsetT>("Elements");
  const std::int64_t longest = longest_segment(state, "MaxRunLength");
  const Segments runs(state.seed(), count, 1, longest);
  // With an unsigned offset type, CUB before 3.2 can write up to a warp's items past the last run.
  const std::int64_t room = runs.count() + 1024;
  const auto in = state.input<T>(count, SegmentKeys<T>{runs});
  const auto offsets = state.buffer<OffsetT>(room);
  const auto lengths = state.buffer<OffsetT>(room);
  const auto run_count = state.buffer<OffsetT>(1);
  launch_find_runs(state, in, offsets, lengths, run_count);

  const auto bytes = [=](double long_runs) {
    return 1.0 * count * sizeof(T) + (2 * long_runs + 1) * sizeof(OffsetT);
  };
  state.set_items(count);
  state.set_bytes(bytes(runs.count() * (1 - 1.0 / longest)));
  state.check([=, &state](ks::Stream stream) {
    const std::int64_t expected = expect_long_runs(stream, runs, offsets.data(), lengths.data());
    expect_count(stream, run_count, expected, "runs");
    state.set_bytes(bytes(expected));
  });
}
