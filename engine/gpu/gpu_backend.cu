// The cuda and hip back ends: samples timed by events behind a gate kernel.
#include <kernelscope/platform.h>
#include <kernelscope/types.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>

#include "backend.h"
#include "device_facts.h"
#include "kernel_counter.h"
#include "sampler_steps.h"

#if KS_HAS_TRACER && KS_CUDA
#include "cupti_tracer.h"
#elif KS_HAS_TRACER
#include "rocprofiler_tracer.h"
#else
namespace ks {
struct KernelTracer {
  static constexpr const char* source = "";
  KernelTracer() {
    throw std::runtime_error(KS_CUDA ? "CUPTI is not installed" : "rocprofiler-sdk is not installed");
  }
  void start() {}
  std::vector<TraceRecord> stop() { return {}; }
};
}  // namespace ks
#endif

namespace ks {
namespace {

/// Host memory that the device reads and writes directly.
struct GateSignals {
  std::uint64_t released;
  std::uint32_t gave_up[Backend::max_queued_samples];
};

/// Holds the stream until the host has queued the whole sample. It gives up after about 50 ms, so a
/// workload that waits for the device while the gate is shut cannot deadlock.
__global__ void kernelscope_gate(volatile GateSignals* signals, std::uint64_t ticket, std::size_t slot) {
#if KS_CUDA
  const long long start = clock64();
  const auto is_late = [&] { return clock64() - start > 100'000'000; };
#else
  // RDNA3's clock64() has only 20 bits. Each look at the host's memory takes about a microsecond.
  int looks = 0;
  const auto is_late = [&] { return ++looks > 100'000; };
#endif
  while (signals->released < ticket) {
    if (is_late()) {
      signals->gave_up[slot] = 1;
      return;
    }
  }
}

/// Ends a traced sample, to tell its kernels from the next sample's set-up.
__global__ void kernelscope_mark() {}

/// Each word is mixed with its position, so that sorting changes the sum too.
__global__ void kernelscope_digest(const unsigned char* memory, std::size_t bytes, unsigned long long* sum) {
  const std::size_t first = blockIdx.x * std::size_t{blockDim.x} + threadIdx.x;
  const std::size_t words = bytes / sizeof(std::uint64_t);
  const std::size_t rest = words * sizeof(std::uint64_t) + first;
  std::uint64_t own = rest < bytes ? random_bits(memory[rest], rest) : 0;
  for (std::size_t i = first; i < words; i += gridDim.x * std::size_t{blockDim.x})
    own += random_bits(reinterpret_cast<const std::uint64_t*>(memory)[i], i);
  if (own != 0) atomicAdd(sum, static_cast<unsigned long long>(own));
}

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, KS_GPU(Error_t) (*)(Handle)>;

class GpuBackend final : public Backend {
 public:
  GpuBackend(int device, bool has_own_stream) : device_(device) {
    require(KS_GPU(SetDevice)(device));
    const DeviceProperties properties = device_properties(device);
    facts_ = query_device(device, properties);
    open_tracer();

    // A blocking stream, so that work launched on the default stream is timed too.
    Stream stream = nullptr;
    if (has_own_stream) require(KS_GPU(StreamCreate)(&stream));
    stream_.reset(stream);

    // AMD's last-level cache lies behind the L2 that the runtime reports, and holds up to 256 MiB.
    flush_bytes_ = KS_CUDA ? properties.l2CacheSize : std::max(properties.l2CacheSize, 256 << 20);
    void* memory = nullptr;
    require(KS_GPU(Malloc)(&memory, flush_bytes_));
    flush_buffer_.reset(memory);
#if KS_CUDA
    require(cudaHostAlloc(&memory, sizeof(GateSignals), cudaHostAllocMapped));
#else
    require(hipHostMalloc(&memory, sizeof(GateSignals), hipHostMallocMapped | hipHostMallocCoherent));
#endif
    signal_memory_.reset(memory);
    signals_ = new (memory) GateSignals{};

    // A first launch loads code, which must not happen behind a shut gate.
    kernelscope_gate<<<1, 1, 0, stream>>>(signals_, 0, 0);
    kernelscope_mark<<<1, 1, 0, stream>>>();
    wait();
  }

  BackendFacts facts() const override {
    return facts_;
  }
  void* stream() const override {
    return stream_.get();
  }

  std::size_t free_bytes() const override {
    std::size_t free = 0;
    std::size_t total = 0;
    require(KS_GPU(MemGetInfo)(&free, &total));
    return free;
  }

  void* allocate(std::size_t bytes) override {
    void* memory = nullptr;
    if (KS_GPU(Malloc)(&memory, bytes) == KS_GPU(Success)) return memory;
    static_cast<void>(KS_GPU(GetLastError)());
    return nullptr;
  }

  void release(void* memory) override {
    static_cast<void>(KS_GPU(Free)(memory));
  }

  void set_bytes(void* memory, unsigned char value, std::size_t bytes) override {
    require(KS_GPU(MemsetAsync)(memory, value, bytes, stream_.get()));
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    require(KS_GPU(MemcpyAsync)(to, from, bytes, KS_GPU(MemcpyDeviceToDevice), stream_.get()));
  }

  std::uint64_t digest(const void* memory, std::size_t bytes) override {
    constexpr std::size_t threads = 256;
    const auto blocks = static_cast<unsigned>(std::min<std::size_t>(bytes / (threads * 256) + 1, 2048));
    auto* const sum = static_cast<unsigned long long*>(flush_buffer_.get());
    std::uint64_t result = 0;
    set_bytes(sum, 0, sizeof(result));
    kernelscope_digest<<<blocks, threads, 0, stream_.get()>>>(static_cast<const unsigned char*>(memory),
                                                              bytes, sum);
    wait();
    require(KS_GPU(Memcpy)(&result, sum, sizeof(result), KS_GPU(MemcpyDeviceToHost)));
    return result;
  }

  void flush_cache() override {
    set_bytes(flush_buffer_.get(), 0, flush_bytes_);
  }

  void wait() override {
    require(KS_GPU(GetLastError)());
    require(KS_GPU(DeviceSynchronize)());
  }

  void begin_sample(bool is_gated) override {
    if (counted_) {
      wait();
      return counter_->begin_pass();
    }
    require_room_after(queued_);
    while (events_.size() < 2 * (queued_ + 1)) {
      KS_GPU(Event_t) event = nullptr;
      require(KS_GPU(EventCreate)(&event));
      events_.emplace_back(event, KS_GPU(EventDestroy));
    }
    ++ticket_;
    signals_->gave_up[queued_] = 0;
    if (!is_gated) signals_->released = ticket_;
    // nvbench too has a kernel before the first event. Without one, ungated samples read 5 µs longer than
    // its.
    kernelscope_gate<<<1, 1, 0, stream_.get()>>>(signals_, ticket_, queued_);
    require(KS_GPU(EventRecord)(events_[2 * queued_].get(), stream_.get()));
  }

  // Each sample has its own gate, so the host can run ahead of the device without filling the launch queue
  // behind a gate that is still shut.
  void end_sample() override {
    if (counted_) {
      counted_->counters = counter_->end_pass();
      return;
    }
    require(KS_GPU(EventRecord)(events_[2 * queued_ + 1].get(), stream_.get()));
    signals_->released = ticket_;
    ++queued_;
    if (is_tracing_) kernelscope_mark<<<1, 1, 0, stream_.get()>>>();
  }

  void begin_trace() override {
    wait();
    is_tracing_ = true;
    trace_start_ns_ = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
    if (tracer_) tracer_->start();
  }

  void begin_counting() override {
    if (!counter_) counter_.emplace(device_);
    counted_.emplace();
  }

  std::vector<Sample> collect_samples() override {
    signals_->released = ticket_;
    wait();
    if (counted_) return {*std::exchange(counted_, std::nullopt)};
    std::vector<Sample> samples(std::exchange(queued_, 0));
    for (std::size_t i = 0; i < samples.size(); ++i) {
      samples[i].seconds = seconds_between(2 * i, 2 * i + 1);
      samples[i].is_spoiled = signals_->gave_up[i] != 0;
    }
    if (!std::exchange(is_tracing_, false)) return samples;
    if (!tracer_ || !assign_records(tracer_->stop(), samples)) trace_from_events(samples);
    return samples;
  }

 private:
  void open_tracer() {
    try {
      tracer_.emplace();
      tracer_->start();
      tracer_->stop();
      facts_.traces_kernels = true;
      facts_.provenance.emplace_back("Kernel timestamps", KernelTracer::source);
    } catch (const std::runtime_error& error) {
      tracer_.reset();
      facts_.provenance.emplace_back("Kernel timestamps",
                                     std::string("events, one interval for each launch: ") + error.what());
    }
  }

  double seconds_between(std::size_t first, std::size_t second) const {
    float milliseconds = 0;
    require(KS_GPU(EventElapsedTime)(&milliseconds, events_[first].get(), events_[second].get()));
    return milliseconds * 1e-3;
  }

  /// Gives each sample what ran between its gate and its mark. False if the tracer lost any of those.
  static bool assign_records(std::vector<TraceRecord> records, std::vector<Sample>& samples) {
    std::sort(records.begin(), records.end(),
              [](const auto& a, const auto& b) { return a.begin_ns < b.begin_ns; });
    std::size_t finished = 0;
    bool is_inside = false;
    for (TraceRecord& record : records) {
      if (finished == samples.size()) break;
      if (record.name.find("kernelscope_gate") != std::string::npos) {
        is_inside = true;
        samples[finished].begin_ns = record.end_ns;
      } else if (is_inside && record.name.find("kernelscope_mark") != std::string::npos) {
        is_inside = false;
        ++finished;
      } else if (is_inside) {
        samples[finished].records.push_back(std::move(record));
      }
    }
    return finished == samples.size();
  }

  void trace_from_events(std::vector<Sample>& samples) const {
    for (std::size_t i = 0; i < samples.size(); ++i) {
      TraceRecord whole;
      whole.begin_ns = trace_start_ns_ + static_cast<std::int64_t>(seconds_between(0, 2 * i) * 1e9);
      whole.end_ns = whole.begin_ns + static_cast<std::int64_t>(samples[i].seconds * 1e9);
      samples[i].begin_ns = whole.begin_ns;
      samples[i].records = {whole};
    }
  }

  int device_;
  BackendFacts facts_;
  std::optional<KernelCounter> counter_;
  /// The pass of the counters that is under way.
  std::optional<Sample> counted_;
  std::optional<KernelTracer> tracer_;
  Owned<Stream> stream_{nullptr, KS_GPU(StreamDestroy)};
  Owned<void*> flush_buffer_{nullptr, KS_GPU(Free)};
#if KS_CUDA
  Owned<void*> signal_memory_{nullptr, cudaFreeHost};
#else
  Owned<void*> signal_memory_{nullptr, hipHostFree};
#endif
  std::vector<Owned<KS_GPU(Event_t)>> events_;
  volatile GateSignals* signals_ = nullptr;
  std::size_t flush_bytes_ = 0;
  std::size_t queued_ = 0;
  std::uint64_t ticket_ = 0;
  bool is_tracing_ = false;
  std::int64_t trace_start_ns_ = 0;
};

}  // namespace
}  // namespace ks

extern "C" __attribute__((visibility("default"))) ks::Backend* ks_open_backend(int device) {
  return new ks::GpuBackend(device, true);
}

/// For an interpreter, whose libraries use the default stream. The answer lasts until the next call.
extern "C" __attribute__((visibility("default"))) const char* ks_sampler_step(int device, const char* step) {
  static std::string answer;
  try {
    static ks::Sampler* const sampler = new ks::GpuBackend(device, false);
    answer = ks::do_step(*sampler, step);
  } catch (const std::exception& error) {
    answer = std::string("error ") + error.what();
  }
  return answer.c_str();
}
