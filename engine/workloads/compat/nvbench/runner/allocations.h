// Routes a module's device allocations through the runner. The linker's --wrap option sends the calls here.
#pragma once

#include <nvbench/runner/launcher.h>

namespace nvbench::detail {

/// `allocate` is the runtime's own call, whose status is 0 for success.
template <class Allocate>
auto allocate_with(void** memory, std::size_t bytes, Allocate allocate) -> decltype(allocate()) {
  if (current_allocator == nullptr || bytes == 0) return allocate();
  *memory = current_allocator->claim(bytes);
  if (*memory != nullptr) return {};
  const auto status = allocate();
  if (status == 0) current_allocator->add(*memory, bytes);
  return status;
}

inline bool is_freed_by_runner(void* memory) {
  return current_allocator != nullptr && current_allocator->release(memory);
}

#ifdef __NVCC__
inline bool is_setting_up = false;

/// Driver calls cannot be wrapped, but what they take from the device's pool shows here.
inline std::uint64_t pool_bytes_in_use() {
  int device = 0;
  int has_pools = 0;
  NVBENCH_CUDA_CALL(cudaGetDevice(&device));
  NVBENCH_CUDA_CALL(cudaDeviceGetAttribute(&has_pools, cudaDevAttrMemoryPoolsSupported, device));
  if (has_pools == 0) return 0;
  cudaMemPool_t pool = nullptr;
  std::uint64_t bytes = 0;
  NVBENCH_CUDA_CALL(cudaDeviceGetMemPool(&pool, device));
  NVBENCH_CUDA_CALL(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &bytes));
  return bytes;
}
#endif

}  // namespace nvbench::detail

#ifdef __NVCC__
#define KS_NVBENCH_WRAP(name, ...)                   \
  extern "C" cudaError_t __real_##name(__VA_ARGS__); \
  extern "C" cudaError_t __wrap_##name(__VA_ARGS__)

KS_NVBENCH_WRAP(cudaMalloc, void** memory, std::size_t bytes) {
  return nvbench::detail::allocate_with(memory, bytes, [&] { return __real_cudaMalloc(memory, bytes); });
}

KS_NVBENCH_WRAP(cudaMallocAsync, void** memory, std::size_t bytes, cudaStream_t stream) {
  // Set-up is not timed, and this leaves in the pool only what has passed the runner by.
  if (nvbench::detail::is_setting_up) return __wrap_cudaMalloc(memory, bytes);
  return nvbench::detail::allocate_with(memory, bytes,
                                        [&] { return __real_cudaMallocAsync(memory, bytes, stream); });
}

KS_NVBENCH_WRAP(cudaFree, void* memory) {
  return nvbench::detail::is_freed_by_runner(memory) ? cudaSuccess : __real_cudaFree(memory);
}

KS_NVBENCH_WRAP(cudaFreeAsync, void* memory, cudaStream_t stream) {
  return nvbench::detail::is_freed_by_runner(memory) ? cudaSuccess : __real_cudaFreeAsync(memory, stream);
}

#define KS_NVBENCH_FOREIGN(call)                                                       \
  if (nvbench::detail::is_setting_up && nvbench::detail::current_allocator != nullptr) \
    nvbench::detail::current_allocator->add_foreign();                                 \
  return __real_##call

KS_NVBENCH_WRAP(cudaMallocManaged, void** memory, std::size_t bytes, unsigned flags) {
  KS_NVBENCH_FOREIGN(cudaMallocManaged(memory, bytes, flags));
}

KS_NVBENCH_WRAP(cudaMallocPitch, void** memory, std::size_t* pitch, std::size_t width, std::size_t height) {
  KS_NVBENCH_FOREIGN(cudaMallocPitch(memory, pitch, width, height));
}

KS_NVBENCH_WRAP(cudaMallocFromPoolAsync, void** memory, std::size_t bytes, cudaMemPool_t pool,
                cudaStream_t stream) {
  KS_NVBENCH_FOREIGN(cudaMallocFromPoolAsync(memory, bytes, pool, stream));
}

KS_NVBENCH_WRAP(cudaMallocHost, void** memory, std::size_t bytes) {
  KS_NVBENCH_FOREIGN(cudaMallocHost(memory, bytes));
}

KS_NVBENCH_WRAP(cudaHostAlloc, void** memory, std::size_t bytes, unsigned flags) {
  KS_NVBENCH_FOREIGN(cudaHostAlloc(memory, bytes, flags));
}
#endif
