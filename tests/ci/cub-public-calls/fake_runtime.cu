// As much of the CUDA runtime as CUB's host code needs. It records launches, and runs nothing.
#include <cuda_runtime_api.h>

#include <cstdlib>
#include <map>

#include "fake_runtime.h"

namespace {

struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  void* stream;
} pushed;

std::vector<cudaKernelNodeParams> launches;

// Kernels are registered before main().
std::map<const void*, const char*>& names() {
  static std::map<const void*, const char*> names;
  return names;
}

cudaError_t record(const void* kernel, dim3 grid, dim3 block, std::size_t shared_bytes) {
  launches.push_back({const_cast<void*>(kernel), grid, block, static_cast<unsigned>(shared_bytes)});
  return cudaSuccess;
}

template <class T, class Value>
cudaError_t give(T* to, Value value) {
  *to = value;
  return cudaSuccess;
}

cudaKernelNodeParams& launch_of(cudaGraphNode_t node) {
  return *reinterpret_cast<cudaKernelNodeParams*>(node);
}

}  // namespace

std::vector<std::string> take_launched_kernels() {
  std::vector<std::string> kernels;
  for (const cudaKernelNodeParams& launch : launches) kernels.emplace_back(names().at(launch.func));
  launches.clear();
  return kernels;
}

// clang-format off
extern "C" {
void** __cudaRegisterFatBinary(void*) { return nullptr; }
void __cudaRegisterFatBinaryEnd(void**) {}
void __cudaUnregisterFatBinary(void**) {}
void __cudaRegisterVar() {}
char __cudaInitModule(void**) { return 1; }
void __cudaRegisterFunction(void**, const void* kernel, char*, const char* name) { names()[kernel] = name; }

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t shared_bytes, void* stream) {
  pushed = {grid, block, shared_bytes, stream};
  return 0;
}
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* shared_bytes, void** stream) {
  *grid = pushed.grid;
  *block = pushed.block;
  *shared_bytes = pushed.shared_bytes;
  return give(stream, pushed.stream);
}
cudaError_t __cudaGetKernel(const void** handle, const void* kernel) { return give(handle, kernel); }
cudaError_t __cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void**, std::size_t shared, void*) {
  return record(kernel, grid, block, shared);
}
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void**, size_t shared, cudaStream_t) {
  return record(kernel, grid, block, shared);
}
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t* launch, const void* kernel, void**) {
  return record(kernel, launch->gridDim, launch->blockDim, launch->dynamicSmemBytes);
}

cudaError_t cudaGetDevice(int* device) { return give(device, 0); }
cudaError_t cudaGetDeviceCount(int* count) { return give(count, 1); }
cudaError_t cudaGetLastError() { return cudaSuccess; }
cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int) {
  switch (attribute) {
    case cudaDevAttrComputeCapabilityMajor: return give(value, FAKE_ARCHITECTURE / 10);
    case cudaDevAttrComputeCapabilityMinor: return give(value, FAKE_ARCHITECTURE % 10);
    case cudaDevAttrMultiProcessorCount: return give(value, 128);
    case cudaDevAttrMaxGridDimX: return give(value, 1 << 30);
    default: return give(value, 200 << 10);  // The rest are amounts of shared memory.
  }
}
cudaError_t cudaFuncGetName(const char** name, const void* kernel) { return give(name, names().at(kernel)); }
cudaError_t cudaFuncSetAttribute(const void*, cudaFuncAttribute, int) { return cudaSuccess; }
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void*) {
  *attributes = {};
  return give(&attributes->ptxVersion, FAKE_ARCHITECTURE);
}
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void*, int, size_t,
                                                                   unsigned) {
  return give(blocks, 2);
}

cudaError_t cudaMalloc(void** memory, size_t bytes) { return give(memory, std::malloc(bytes)); }
cudaError_t cudaFree(void* memory) {
  std::free(memory);
  return cudaSuccess;
}
cudaError_t cudaMemsetAsync(void*, int, size_t, cudaStream_t) { return cudaSuccess; }

// There is one graph, and it is the list of launches since capture began.
cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned) { return give(stream, nullptr); }
cudaError_t cudaStreamBeginCapture(cudaStream_t, cudaStreamCaptureMode) {
  launches.clear();
  return cudaSuccess;
}
cudaError_t cudaStreamEndCapture(cudaStream_t, cudaGraph_t* graph) { return give(graph, nullptr); }
cudaError_t cudaGraphGetNodes(cudaGraph_t, cudaGraphNode_t* nodes, size_t* count) {
  for (size_t i = 0; nodes != nullptr && i < launches.size(); ++i) {
    nodes[i] = reinterpret_cast<cudaGraphNode_t>(&launches[i]);
  }
  return give(count, launches.size());
}
cudaError_t cudaGraphNodeGetType(cudaGraphNode_t, cudaGraphNodeType* type) {
  return give(type, cudaGraphNodeTypeKernel);
}
cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams* kernel) {
  return give(kernel, launch_of(node));
}
}
// clang-format on
