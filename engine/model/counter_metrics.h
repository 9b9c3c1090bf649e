// The figures that hardware counters give, and how much of them a run wants.
#pragma once

#include <array>
#include <string_view>

#include "engine/gpu/counters.h"
#include "engine/model/metric.h"

namespace ks {

enum class CounterUse : std::uint8_t {
  automatic,  ///< Samples DRAM traffic, and counts the rows that differ most.
  all,        ///< Counts every row that differs.
  off,
};

inline constexpr std::array<std::string_view, 3> counter_use_names{"auto", "all", "off"};

/// Names the fact that says where a run's counters come from, or "none: " and why.
inline constexpr const char* counter_fact = "Hardware counters";
inline constexpr std::string_view no_counters = "none: ";

/// What two offset types must differ by to be explained. A sweep has hundreds of kernels, and most differ by
/// a little.
inline constexpr double offset_type_margin = 0.05;

/// Among a measurement's notes.
inline constexpr const char* shared_gpu_note = "another process was using the GPU";

inline const Metric& metric_of(const CounterSpec& counter) {
  return metric_named(counter.name, counter.unit, MetricSource::measured);
}

/// Bytes read and written by a whole device.
inline const Metric& dram_bandwidth_metric() {
  return metric_named("dram_bandwidth", "B/s", MetricSource::measured);
}

}  // namespace ks
