// What the profilers' names and launch sizes mean, whichever kind of file holds them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/model/dispatch.h"

namespace ks {

/// Drops the mark that AMD's tools leave after a kernel's name: ".kd", " [clone .kd]" or " (.kd)".
std::string_view without_descriptor_mark(std::string_view name);

/// Whether a CUDA, HIP or HSA function of this name puts work on a GPU.
bool is_launch_call(std::string_view function);

/// For the name of a HIP operation or of a kernel. Nothing for barriers and markers, which do no work.
std::optional<Activity> hip_operation_activity(std::string_view operation);

/// For the type that rocmProfileData gives an operation. Nothing for all that is no GPU work.
std::optional<Activity> rpd_operation_activity(std::string_view type);
/// Whether a HIP function of this name takes its grid in threads.
bool takes_grid_in_threads(std::string_view function);

using Extents = std::array<std::uint64_t, 3>;

/// A figure too large for a launch is none.
constexpr std::optional<std::uint32_t> launch_figure(std::optional<std::uint64_t> value) {
  if (!value || *value > UINT32_MAX) return std::nullopt;
  return static_cast<std::uint32_t>(*value);
}
/// NVIDIA's tools and PyTorch count a grid in blocks, and AMD's tools in threads.
void set_grid_of_blocks(Launch& launch, const Extents& grid, const Extents& block);
void set_grid_of_threads(Launch& launch, Extents grid, const Extents& block);

/// How to record kernels with each producer.
namespace advice {

inline constexpr std::string_view rocprof =
    "record with `rocprofv3 --kernel-trace` (or `rocprof --timestamp on`) and open the kernel trace";
inline constexpr std::string_view nsight =
    "record with `nsys profile --trace=cuda,nvtx`, then open the file from `nsys export --type sqlite` or "
    "from `nsys stats --report cuda_gpu_trace --format csv`";
inline constexpr std::string_view nvprof = "record with `nvprof --print-gpu-trace --csv`";
inline constexpr std::string_view ncu =
    "run Nsight Compute with `ncu --csv --page raw --metrics gpu__time_duration.sum`";
inline constexpr std::string_view rpd =
    "record with rocmProfileData's `runTracer.sh` while the program uses a GPU";
inline constexpr std::string_view rocprof_compute =
    "run `rocprof-compute profile` on kernels that its filters let pass";
inline constexpr std::string_view xla =
    "it is a trace of JAX or TensorFlow, whose profiler needs CUPTI or ROCm's tracer on the library path";
inline constexpr std::string_view onnx =
    "it is a profile of ONNX Runtime, which needs a build with --enable_cuda_profiling or "
    "--enable_rocm_profiling";
inline constexpr std::string_view chrome =
    "kernels are read from the Chrome traces of PyTorch, JAX, TensorFlow, ONNX Runtime, Proton, rocprof and "
    "rocmProfileData";
inline constexpr std::string_view pytorch = "add ProfilerActivity.CUDA to the profiler's activities";

}  // namespace advice

}  // namespace ks
