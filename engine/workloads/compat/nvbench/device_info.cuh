// The GPU that a benchmark runs on.
#pragma once

#include <nvbench/cuda_call.cuh>

#include <cstddef>
#include <map>
#include <string_view>

namespace nvbench {

#ifdef __NVCC__
class device_info {
 public:
  explicit device_info(int id) : id_(id) {}

  int get_id() const { return id_; }
  std::string_view get_name() const { return get_cuda_device_prop().name; }
  /// 900 for sm_90.
  int get_sm_version() const {
    return 10 * (10 * get_cuda_device_prop().major + get_cuda_device_prop().minor);
  }
  int get_number_of_sms() const { return attribute(cudaDevAttrMultiProcessorCount); }
  int get_max_blocks_per_sm() const { return attribute(cudaDevAttrMaxBlocksPerMultiprocessor); }
  int get_max_threads_per_sm() const { return attribute(cudaDevAttrMaxThreadsPerMultiProcessor); }
  int get_max_threads_per_block() const { return attribute(cudaDevAttrMaxThreadsPerBlock); }
  int get_registers_per_sm() const { return attribute(cudaDevAttrMaxRegistersPerMultiprocessor); }
  int get_registers_per_block() const { return attribute(cudaDevAttrMaxRegistersPerBlock); }
  std::size_t get_l2_cache_size() const { return attribute(cudaDevAttrL2CacheSize); }
  std::size_t get_shared_memory_per_sm() const {
    return attribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
  }
  std::size_t get_shared_memory_per_block() const { return attribute(cudaDevAttrMaxSharedMemoryPerBlock); }
  std::size_t get_global_memory_size() const { return get_cuda_device_prop().totalGlobalMem; }

  /// Asking takes milliseconds, and set-up runs many times.
  const cudaDeviceProp& get_cuda_device_prop() const {
    static std::map<int, cudaDeviceProp> known;
    const auto [entry, is_new] = known.try_emplace(id_);
    if (is_new) NVBENCH_CUDA_CALL(cudaGetDeviceProperties(&entry->second, id_));
    return entry->second;
  }

 private:
  int attribute(cudaDeviceAttr which) const {
    int value = 0;
    NVBENCH_CUDA_CALL(cudaDeviceGetAttribute(&value, which, id_));
    return value;
  }

  int id_;
};
#else
class device_info {};
#endif

}  // namespace nvbench
