// A stream that a benchmark launches on.
#pragma once

#include <nvbench/cuda_call.cuh>

#include <memory>

namespace nvbench {

#ifndef __NVCC__
/// A plain C++ compiler may have no CUDA headers.
using cudaStream_t = struct no_stream*;
#endif

class cuda_stream {
 public:
#ifdef __NVCC__
  cuda_stream() {
    NVBENCH_CUDA_CALL(cudaStreamCreate(&handle_));
    owner_.reset(handle_, cudaStreamDestroy);
  }
  cuda_stream(cudaStream_t handle, bool is_owner) : handle_(handle) {
    if (is_owner) owner_.reset(handle, cudaStreamDestroy);
  }
#else
  cuda_stream(cudaStream_t handle, bool /*is_owner*/) : handle_(handle) {}
#endif

  cudaStream_t get_stream() const {
    return handle_;
  }
  operator cudaStream_t() const {
    return handle_;
  }

 private:
  cudaStream_t handle_ = nullptr;
  std::shared_ptr<void> owner_;
};

inline cuda_stream make_cuda_stream_view(cudaStream_t handle) {
  return {handle, false};
}

}  // namespace nvbench
