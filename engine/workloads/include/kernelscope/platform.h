// The thin layer that lets one source compile for CUDA, for HIP and for the CPU.
//
// Exactly one of KS_CUDA, KS_HIP and KS_HOST is 1. KS_GPU(Malloc) names cudaMalloc or hipMalloc.
#pragma once

#include <stdexcept>
#include <string>

#if defined(__HIPCC__)
#include <hip/hip_runtime.h>
#define KS_CUDA 0
#define KS_HIP 1
#define KS_HOST 0
#define KS_GPU(name) hip##name
#elif defined(__CUDACC__)
#include <cuda_runtime.h>
#define KS_CUDA 1
#define KS_HIP 0
#define KS_HOST 0
#define KS_GPU(name) cuda##name
#else
#define KS_CUDA 0
#define KS_HIP 0
#define KS_HOST 1
#endif

#if KS_HOST
#define KS_HOST_DEVICE
#else
#define KS_HOST_DEVICE __host__ __device__
#endif

/// Unrolls the next loop in device code, so that the arrays it indexes can stay in registers.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define KS_UNROLL _Pragma("unroll")
#else
#define KS_UNROLL
#endif

/// Starts a lambda that runs on the device: KS_LAMBDA(std::int64_t i) { return 2 * i; }
#define KS_LAMBDA [=] KS_HOST_DEVICE

namespace ks {

#if KS_HOST
using Stream = void*;
#else
using Stream = KS_GPU(Stream_t);

/// Throws unless a runtime or library call succeeded.
inline void require(KS_GPU(Error_t) status) {
  if (status != KS_GPU(Success)) throw std::runtime_error(KS_GPU(GetErrorString)(status));
}
#endif

}  // namespace ks
