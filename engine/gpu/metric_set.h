// What CUPTI's two ways of reading hardware counters share.
#pragma once

#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_target.h>

#include <memory>

#include "cupti_records.h"

/// Declares the parameters of a CUPTI call, with their size set.
#define KS_CUPTI_PARAMS(call, name)   \
  CUpti_##call##_Params name {        \
    CUpti_##call##_Params_STRUCT_SIZE \
  }

namespace ks::cupti {

using Image = std::vector<std::uint8_t>;

/// As require(), with the remedy for a refusal.
inline void require_counters(CUptiResult status) {
  if (status == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES) {
    throw std::runtime_error(
        "the driver keeps them for administrators; run as root, or load it with "
        "NVreg_RestrictProfilingToAdminUsers=0");
  }
  if (status == CUPTI_ERROR_HARDWARE_BUSY)
    throw std::runtime_error("another program holds them; stop its profiler, or run `dcgmi profile --pause`");
  require(status);
}

inline void start_profiler() {
  KS_CUPTI_PARAMS(Profiler_Initialize, start);
  require_counters(cuptiProfilerInitialize(&start));
}

inline std::string chip_name(int device) {
  KS_CUPTI_PARAMS(Device_GetChipName, chip);
  chip.deviceIndex = device;
  require_counters(cuptiDeviceGetChipName(&chip));
  return chip.pChipName;
}

/// Some metrics of one chip: the plan for counting them, and their formulas.
class MetricSet {
 public:
  MetricSet(int device, CUpti_ProfilerType type, std::vector<const char*> names, const Image& available = {})
      : chip_(chip_name(device)), names_(std::move(names)) {
    KS_CUPTI_PARAMS(Profiler_Host_Initialize, open);
    open.profilerType = type;
    open.pChipName = chip_.c_str();
    open.pCounterAvailabilityImage = available.empty() ? nullptr : available.data();
    require_counters(cuptiProfilerHostInitialize(&open));
    host_.reset(open.pHostObject);

    KS_CUPTI_PARAMS(Profiler_Host_ConfigAddMetrics, add);
    add.pHostObject = host_.get();
    add.ppMetricNames = names_.data();
    add.numMetrics = names_.size();
    require_counters(cuptiProfilerHostConfigAddMetrics(&add));
    KS_CUPTI_PARAMS(Profiler_Host_GetConfigImageSize, size);
    size.pHostObject = host_.get();
    require_counters(cuptiProfilerHostGetConfigImageSize(&size));
    plan_.resize(size.configImageSize);
    KS_CUPTI_PARAMS(Profiler_Host_GetConfigImage, image);
    image.pHostObject = host_.get();
    image.configImageSize = plan_.size();
    image.pConfigImage = plan_.data();
    require_counters(cuptiProfilerHostGetConfigImage(&image));
  }

  std::vector<const char*>& names() { return names_; }
  const std::string& chip() const { return chip_; }
  const Image& plan() const { return plan_; }

  /// Writes a value for each name.
  void evaluate(const Image& counts, std::size_t range, double* values) {
    KS_CUPTI_PARAMS(Profiler_Host_EvaluateToGpuValues, call);
    call.pHostObject = host_.get();
    call.pCounterDataImage = counts.data();
    call.counterDataImageSize = counts.size();
    call.rangeIndex = range;
    call.ppMetricNames = names_.data();
    call.numMetrics = names_.size();
    call.pMetricValues = values;
    require_counters(cuptiProfilerHostEvaluateToGpuValues(&call));
  }

 private:
  static void close(CUpti_Profiler_Host_Object* host) {
    KS_CUPTI_PARAMS(Profiler_Host_Deinitialize, call);
    call.pHostObject = host;
    cuptiProfilerHostDeinitialize(&call);
  }

  std::string chip_;
  std::vector<const char*> names_;
  std::unique_ptr<CUpti_Profiler_Host_Object, decltype(&close)> host_{nullptr, close};
  Image plan_;
};

}  // namespace ks::cupti
