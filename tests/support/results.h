// Small benchmark results for tests.
#pragma once

#include <algorithm>
#include <string>

#include "engine/model/dataset.h"

namespace ks::test {

inline Measurement timed(std::string benchmark, Axes axes, double time_s) {
  return {
      .benchmark = std::move(benchmark), .device = "Test device", .axes = std::move(axes), .time_s = time_s};
}

/// "scan" on I8 and I32 at two sizes. Against I32 offsets, U32 takes 1 times as long, and I64 1.1, 1.2, 1.3
/// and 2 times. Measurement 3 * i is I32, then come U32 and I64.
inline Dataset small_offset_study() {
  Dataset data;
  for (const double ratio : {1.1, 1.2, 1.3, 2.0}) {
    const std::string type = ratio < 1.25 ? "I8" : "I32";
    const std::string elements = data.measurements.size() % 2 == 0 ? "65536" : "1048576";
    const double base_s = elements == "65536" ? 1e-5 : 4e-5;
    for (const std::string offset : {"I32", "U32", "I64"}) {
      data.measurements.push_back(timed("scan", {{"T", type}, {"OffsetT", offset}, {"Elements", elements}},
                                        offset == "I64" ? base_s * ratio : base_s));
    }
  }
  return data;
}

/// mixed_intensity on a device that does exactly 1 TB/s, and 8 TFLOP/s in F32 or 2 TFLOP/s in F64.
inline Dataset ideal_intensity_sweep() {
  Dataset data{.devices = {{"Test device", 1.25e12, 0.9e12, 10e12}}};
  for (const std::string type : {"F32", "F64"}) {
    for (const int ops : {0, 1, 4, 16, 64}) {
      Measurement m = timed("mixed_intensity", {{"T", type}, {"Ops", std::to_string(ops)}}, 1e-3);
      m.metrics.set(flop_rate_metric, std::min(ops * 1e12, type == "F32" ? 8e12 : 2e12));
      m.metrics.set(bandwidth_metric, ops == 0 ? 1e12 : *m[flop_rate_metric] / ops);
      data.measurements.push_back(m);
    }
  }
  return data;
}

}  // namespace ks::test
