// What the measuring loop needs from a device.
//
// The files of this folder are installed as source and compiled on the machine that has the GPU, against
// the toolkit found there. So they use only C++17, the standard library and the workload headers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "counters.h"

namespace ks {

struct BackendFacts {
  std::string device_name;
  std::string pci_bus_id;
  double peak_bytes_per_s = 0;  ///< 0 where unknown.
  double peak_flops_per_s = 0;
  /// Whether traces name real kernels, and not just the launch as a whole.
  bool traces_kernels = false;
  std::vector<std::pair<std::string, std::string>> provenance;
};

struct TraceRecord {
  enum class Kind : std::uint32_t { kernel, copy, memset };

  Kind kind = Kind::kernel;
  std::string name;
  std::int64_t begin_ns = 0;
  std::int64_t end_ns = 0;
  std::uint32_t device = 0;
  std::uint32_t stream = 0;
  std::array<std::uint32_t, 3> grid{};  ///< All 0 where the launch details are unknown.
  std::array<std::uint32_t, 3> block{};
  std::uint32_t registers = 0;
  std::uint32_t shared_bytes = 0;
  std::uint64_t bytes = 0;
};

struct Sample {
  double seconds = 0;
  /// The gate gave up waiting, so the time includes the host's.
  bool is_spoiled = false;
  /// While tracing: when the timed part began, and what ran in it. An empty name is the whole launch.
  std::int64_t begin_ns = 0;
  std::vector<TraceRecord> records;
  /// Of each launch, once the counters have had their last pass.
  std::optional<std::vector<CounterValues>> counters;
};

/// Times work that is queued in order on one stream. Any call may throw std::runtime_error.
class Sampler {
 public:
  /// The most samples between two calls of collect_samples().
  static constexpr std::size_t max_queued_samples = 1024;

  virtual ~Sampler() = default;

  virtual void flush_cache() = 0;
  virtual void wait() = 0;

  /// A gated sample starts only once end_sample() has been called, which keeps launch overhead out of it.
  virtual void begin_sample(bool is_gated) = 0;
  virtual void end_sample() = 0;
  /// Traces the samples up to the next collect_samples().
  virtual void begin_trace() = 0;
  /// Makes the one sample up to the next collect_samples() a pass of the hardware counters. It has no time.
  virtual void begin_counting() { throw std::runtime_error("this device has none"); }
  /// Waits for the queued samples.
  virtual std::vector<Sample> collect_samples() = 0;

 protected:
  static void require_room_after(std::size_t queued) {
    if (queued >= max_queued_samples) throw std::runtime_error("too many samples are queued");
  }
};

/// A device, with its memory.
class Backend : public Sampler {
 public:
  virtual BackendFacts facts() const = 0;
  virtual void* stream() const = 0;

  virtual std::size_t free_bytes() const = 0;
  /// Null where there is no room.
  virtual void* allocate(std::size_t bytes) = 0;
  virtual void release(void* memory) = 0;
  virtual void set_bytes(void* memory, unsigned char value, std::size_t bytes) = 0;
  /// With the runtime's own copy routine.
  virtual void copy(void* to, const void* from, std::size_t bytes) = 0;
  /// Tells contents apart, after the work that is queued. `memory` is aligned to 8 bytes.
  virtual std::uint64_t digest(const void* memory, std::size_t bytes) = 0;
};

}  // namespace ks
