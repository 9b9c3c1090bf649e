// An nvbench source that uses each part of the header that needs CUDA. Flags plant faults that a comparison
// must not miss.
#include <nvbench/nvbench.cuh>

#ifndef EXTRA_CYCLES
#define EXTRA_CYCLES 0
#endif

namespace {

/// Takes its extra time only over items that it has not seen, and leaves none of those behind.
template <class T>
__global__ void consume(T* items, std::int64_t count) {
  const std::int64_t i = blockIdx.x * std::int64_t{blockDim.x} + threadIdx.x;
  if (i >= count || items[i] == T{1}) return;
  const long long start = clock64();
  while (clock64() - start < 50'000 + EXTRA_CYCLES) {
  }
  items[i] = T{1};
}

enum class Place { own_stream, default_stream, other_stream };

template <class T, Place Where>
void in_place(nvbench::state& state, nvbench::type_list<T, nvbench::enum_type<Where>>) {
  const std::int64_t count = state.get_int64("Elements{io}");
  const std::string& memory = state.get_string("Memory");
  if (state.get_device()->get_number_of_sms() < 1) state.skip("there is nothing to run on");

  T* items = nullptr;
  if (memory == "plain") NVBENCH_CUDA_CALL(cudaMalloc(&items, count * sizeof(T)));
  if (memory == "pooled")
    NVBENCH_CUDA_CALL(cudaMallocAsync(&items, count * sizeof(T), state.get_cuda_stream()));
  if (memory == "managed") NVBENCH_CUDA_CALL(cudaMallocManaged(&items, count * sizeof(T)));
  NVBENCH_CUDA_CALL(cudaMemset(items, 0, count * sizeof(T)));
  cudaStream_t handle = nullptr;
  NVBENCH_CUDA_CALL(cudaStreamCreateWithFlags(&handle, cudaStreamNonBlocking));
  const nvbench::cuda_stream other(handle, true);

  state.add_global_memory_reads<T>(count);
  state.exec(nvbench::exec_tag::gpu | nvbench::exec_tag::timer, [&](nvbench::launch& launch, auto& timer) {
    const cudaStream_t streams[] = {launch.get_stream(), nullptr, other};
    timer.start();
    consume<<<(count + 255) / 256, 256, 0, streams[static_cast<int>(Where)]>>>(items, count);
    timer.stop();
  });
  NVBENCH_CUDA_CALL_NOEXCEPT(cudaFree(items));
}

const char* name_of(Place place) {
  return place == Place::own_stream ? "own" : place == Place::default_stream ? "default" : "other";
}

}  // namespace

NVBENCH_DECLARE_ENUM_TYPE_STRINGS(Place, name_of, name_of)

using places = nvbench::enum_type_list<Place::own_stream, Place::default_stream, Place::other_stream>;

NVBENCH_BENCH_TYPES(in_place, NVBENCH_TYPE_AXES(nvbench::type_list<int, float>, places))
    .set_type_axes_names({"T{ct}", "Stream{ct}"})
    .add_int64_power_of_two_axis("Elements{io}", {12})
    .add_string_axis("Memory", {"plain", "pooled", "managed"});
