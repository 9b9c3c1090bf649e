// Checks the status of a CUDA call.
#pragma once

#ifdef __NVCC__
#include <cuda_runtime_api.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

namespace nvbench::detail {

inline void require_success(cudaError_t status, const char* file, int line) {
  if (status == cudaSuccess) return;
  throw std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " +
                           cudaGetErrorString(status));
}

inline void exit_unless_success(cudaError_t status, const char* file, int line) noexcept {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s:%d: %s\n", file, line, cudaGetErrorString(status));
  std::_Exit(EXIT_FAILURE);
}

}  // namespace nvbench::detail

#define NVBENCH_CUDA_CALL(...) ::nvbench::detail::require_success((__VA_ARGS__), __FILE__, __LINE__)
#define NVBENCH_CUDA_CALL_NOEXCEPT(...) \
  ::nvbench::detail::exit_unless_success((__VA_ARGS__), __FILE__, __LINE__)
#endif
