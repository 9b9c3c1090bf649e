// Plain loops over device memory, for making inputs and checking outputs. They are never timed.
#pragma once

#include <kernelscope/platform.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>

namespace ks {

#if !KS_HOST
namespace detail {

template <class Body>
__global__ void for_each_kernel(std::int64_t count, Body body) {
  const std::int64_t stride = static_cast<std::int64_t>(gridDim.x) * blockDim.x;
  for (std::int64_t i = static_cast<std::int64_t>(blockIdx.x) * blockDim.x + threadIdx.x; i < count;
       i += stride) {
    body(i);
  }
}

template <class Predicate>
struct KeepFirst {
  Predicate predicate;
  unsigned long long* first;

  __device__ void operator()(std::int64_t i) const {
    const auto index = static_cast<unsigned long long>(i);
    if (predicate(i) && index < *first) atomicMin(first, index);
  }
};

}  // namespace detail
#endif

/// Calls body(i) for each i below `count`, in any order, without waiting.
template <class Body>
void for_each([[maybe_unused]] Stream stream, std::int64_t count, Body body) {
#if KS_HOST
  for (std::int64_t i = 0; i < count; ++i) body(i);
#else
  if (count <= 0) return;
  constexpr int threads = 256;
  const auto blocks = static_cast<unsigned>(std::min<std::int64_t>((count + threads - 1) / threads, 1 << 14));
  detail::for_each_kernel<<<blocks, threads, 0, stream>>>(count, body);
#endif
}

/// Waits for the stream, and copies `count` values from the device.
template <class T>
void download([[maybe_unused]] Stream stream, const T* from, T* to, std::int64_t count) {
#if KS_HOST
  std::copy_n(from, count, to);
#else
  require(KS_GPU(MemcpyAsync)(to, from, count * sizeof(T), KS_GPU(MemcpyDeviceToHost), stream));
  require(KS_GPU(StreamSynchronize)(stream));
#endif
}

template <class T>
T download(Stream stream, const T* from) {
  T value;
  download(stream, from, &value, 1);
  return value;
}

/// Copies `count` values to the device, and waits.
template <class T>
void upload([[maybe_unused]] Stream stream, const T* from, T* to, std::int64_t count) {
#if KS_HOST
  std::copy_n(from, count, to);
#else
  require(KS_GPU(MemcpyAsync)(to, from, count * sizeof(T), KS_GPU(MemcpyHostToDevice), stream));
  require(KS_GPU(StreamSynchronize)(stream));
#endif
}

/// Device memory that a check needs for a moment. Throws std::bad_alloc where there is no room.
template <class T>
class Scratch {
 public:
  explicit Scratch(std::int64_t count) {
#if KS_HOST
    data_ = new T[count];
#else
    if (KS_GPU(Malloc)(&data_, std::max<std::int64_t>(count, 1) * sizeof(T)) != KS_GPU(Success)) {
      static_cast<void>(KS_GPU(GetLastError)());
      throw std::bad_alloc();
    }
#endif
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
#if KS_HOST
    delete[] data_;
#else
    static_cast<void>(KS_GPU(Free)(data_));
#endif
  }

  T* data() const {
    return data_;
  }

 private:
  T* data_ = nullptr;
};

/// The lowest i below `count` for which predicate(i) holds, or -1. Waits for the answer.
template <class Predicate>
std::int64_t find_first([[maybe_unused]] Stream stream, std::int64_t count, Predicate predicate) {
#if KS_HOST
  for (std::int64_t i = 0; i < count; ++i) {
    if (predicate(i)) return i;
  }
  return -1;
#else
  const Scratch<unsigned long long> first(1);
  require(KS_GPU(MemsetAsync)(first.data(), 0xFF, sizeof(unsigned long long), stream));
  for_each(stream, count, detail::KeepFirst<Predicate>{predicate, first.data()});
  require(KS_GPU(GetLastError)());
  return static_cast<std::int64_t>(download(stream, first.data()));
#endif
}

}  // namespace ks
