// The hardware counters that are read of a kernel, and the sampler of a device's DRAM traffic.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace ks {

struct CounterSpec {
  const char* cupti_name;
  const char* name;
  /// A fraction is one of CUPTI's percentages. All others add up over launches.
  const char* unit;
  /// Of a stall: what the warps wait for.
  const char* awaited = nullptr;
};

inline constexpr CounterSpec dram_read_counter{"dram__bytes_read.sum", "dram_read", "B"};
inline constexpr CounterSpec dram_written_counter{"dram__bytes_write.sum", "dram_written", "B"};
inline constexpr CounterSpec l1_hit_counter{"l1tex__t_sector_hit_rate.pct", "l1_hit_rate", "fraction"};
inline constexpr CounterSpec l2_hit_counter{"lts__t_sector_hit_rate.pct", "l2_hit_rate", "fraction"};
inline constexpr CounterSpec occupancy_counter{"sm__warps_active.avg.pct_of_peak_sustained_active",
                                               "achieved_occupancy", "fraction"};
inline constexpr CounterSpec executed_counter{"smsp__inst_executed.sum", "executed", "warp instructions"};
inline constexpr CounterSpec bank_conflict_counter{"l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum",
                                                   "bank_conflicts", "cycles"};
/// Over all multiprocessors, as the bank conflicts are.
inline constexpr CounterSpec active_cycle_counter{"sm__cycles_active.sum", "active", "cycles"};

#define KS_STALL(name, awaited)                                                       \
  CounterSpec {                                                                       \
    "smsp__warps_issue_stalled_" name ".sum", "stalled_" name, "warp cycles", awaited \
  }

/// Four passes on an H100.
inline constexpr std::array kernel_counters{
    dram_read_counter,
    dram_written_counter,
    l1_hit_counter,
    l2_hit_counter,
    occupancy_counter,
    executed_counter,
    bank_conflict_counter,
    active_cycle_counter,
    KS_STALL("long_scoreboard", "global or local memory"),
    KS_STALL("short_scoreboard", "shared memory or special functions"),
    KS_STALL("barrier", "barriers"),
    KS_STALL("mio_throttle", "the shared memory queue"),
    KS_STALL("lg_throttle", "the global memory queue"),
    KS_STALL("math_pipe_throttle", "arithmetic units"),
    KS_STALL("wait", "earlier arithmetic"),
    KS_STALL("membar", "memory fences"),
    KS_STALL("sleeping", "sleeps to end"),
    KS_STALL("no_instruction", "instructions to be fetched")};
#undef KS_STALL

/// Of one launch, in the order of `kernel_counters`. Negative where unknown, as is the hit rate of no access.
using CounterValues = std::array<double, kernel_counters.size()>;

/// A sample with more launches is not counted.
inline constexpr std::size_t most_counted_launches = 32;

/// Bytes read and written by the whole device, on the trace's clock.
struct DramSample {
  std::int64_t begin_ns = 0;
  std::int64_t end_ns = 0;
  double bytes = 0;
};

/// How far the times of samples and of kernels were seen to disagree, with room to spare.
inline constexpr std::int64_t dram_clock_error_ns = 5000;

/// It holds the device's counters from its first start() to its end. Any call may throw std::runtime_error.
class DramSampler {
 public:
  /// The most samples between two calls of take(). More are lost.
  static constexpr std::size_t capacity = 16384;

  struct Taken {
    std::vector<DramSample> samples;
    /// Some were lost, and sampling has stopped.
    bool has_overflowed = false;
  };

  virtual ~DramSampler() = default;

  /// A new interval costs about 0.1 s.
  virtual void start(std::int64_t interval_ns) = 0;
  virtual void stop() = 0;
  /// Gives the counters back, so that the next start() begins afresh. It never throws.
  virtual void release() = 0;
  /// What is new since start() or the last call. It takes about 17 µs a sample.
  virtual Taken take() = 0;
};

}  // namespace ks
