// Lists the kernels that a CUB call would launch, by capturing it in a CUDA graph that is never run.
#pragma once

#include <kernelscope/workload.h>

#include <algorithm>
#include <array>
#include <memory>
#include <set>

namespace ks::builtin {

/// A kernel's address, and then its grid, its block and its dynamic shared memory. Other work, such as a
/// memset, has no address and its node type in place of the rest.
using KernelLaunch = std::pair<const void*, std::array<unsigned, 7>>;
using KernelLaunches = std::multiset<KernelLaunch>;

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, cudaError_t (*)(Handle)>;

inline KernelLaunches kernels_in(cudaGraph_t graph) {
  std::size_t count = 0;
  require(cudaGraphGetNodes(graph, nullptr, &count));
  std::vector<cudaGraphNode_t> nodes(count);
  if (count > 0) require(cudaGraphGetNodes(graph, nodes.data(), &count));
  KernelLaunches launches;
  for (cudaGraphNode_t node : nodes) {
    cudaGraphNodeType type{};
    require(cudaGraphNodeGetType(node, &type));
    if (type != cudaGraphNodeTypeKernel) {
      launches.insert({nullptr, {static_cast<unsigned>(type)}});
      continue;
    }
    cudaKernelNodeParams kernel{};
    require(cudaGraphKernelNodeGetParams(node, &kernel));
    const dim3 grid = kernel.gridDim;
    const dim3 block = kernel.blockDim;
    launches.insert(
        {kernel.func, {grid.x, grid.y, grid.z, block.x, block.y, block.z, kernel.sharedMemBytes}});
  }
  return launches;
}

template <class Call, class Count>
std::size_t storage_needed(Call call, Count count) {
  std::size_t bytes = 0;
  require(call(nullptr, bytes, count, Stream{}));
  return bytes;
}

/// Captures call(storage, bytes, count, stream). The storage is real, since a captured memset checks its
/// address. Throws if the call fails or waits for the device.
template <class Call, class Count>
KernelLaunches captured_kernels(Call call, Count count) {
  std::size_t bytes = std::max<std::size_t>(storage_needed(call, count), 1);
  void* storage = nullptr;
  require(cudaMalloc(&storage, bytes));
  const Owned<void*> storage_owner(storage, cudaFree);
  cudaStream_t stream = nullptr;
  require(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  const Owned<cudaStream_t> stream_owner(stream, cudaStreamDestroy);

  require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  const cudaError_t called = call(storage, bytes, count, stream);
  cudaGraph_t graph = nullptr;
  const cudaError_t ended = cudaStreamEndCapture(stream, &graph);
  const Owned<cudaGraph_t> graph_owner(graph, cudaGraphDestroy);
  require(called);
  require(ended);
  return kernels_in(graph);
}

/// The kernels' names without scopes and template arguments. Empty before CUDA 12.3, which gives no names.
inline std::set<std::string> kernel_templates([[maybe_unused]] const KernelLaunches& launches) {
  std::set<std::string> names;
#if CUDART_VERSION >= 12030
  for (const KernelLaunch& launch : launches) {
    if (launch.first == nullptr) continue;
    const char* mangled = nullptr;
    require(cudaFuncGetName(&mangled, launch.first));
    // A mangled name opens with its scopes and then itself, each after its length: _ZN3cub6KernelI...
    std::string rest = mangled;
    std::string name = rest;
    rest.erase(0, rest.find_first_of("123456789"));
    while (rest.find_first_of("123456789") == 0) {
      std::size_t digits = 0;
      const std::size_t length = std::stoul(rest, &digits);
      name = rest.substr(digits, length);
      rest.erase(0, digits + length);
    }
    names.insert(name);
  }
#endif
  return names;
}

}  // namespace ks::builtin
