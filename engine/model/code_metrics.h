// The figures that a kernel's compiled code gives of itself.
#pragma once

#include "engine/model/metric.h"

namespace ks {

/// For each thread. On AMD GPUs, the vector registers.
inline const Metric& registers_metric() {
  return metric_named("registers", "", MetricSource::measured);
}

inline const Metric& scalar_registers_metric() {
  return metric_named("scalar_registers", "", MetricSource::measured);
}

/// Spilled registers and arrays in memory, for each thread: NVIDIA's stack frame, and AMD's scratch.
inline const Metric& local_memory_metric() {
  return metric_named("local_memory", "B", MetricSource::measured);
}

/// For each block, without what a launch adds. AMD calls it LDS.
inline const Metric& static_shared_memory_metric() {
  return metric_named("static_shared_memory", "B", MetricSource::measured);
}

/// The most threads in a block, from __launch_bounds__.
inline const Metric& launch_bound_metric() {
  return metric_named("launch_bound", "threads", MetricSource::measured);
}

inline const Metric& code_size_metric() {
  return metric_named("code_size", "B", MetricSource::measured);
}

}  // namespace ks
