// Reads the hardware counters of each kernel of a sample, which is replayed once for each pass.
#pragma once

#include <cmath>
#include <optional>
#include <stdexcept>

#include "counters.h"

#if KS_HAS_TRACER && KS_CUDA && __has_include(<cupti_range_profiler.h>)
#include <cuda_runtime_api.h>
#include <cupti_range_profiler.h>

#include "metric_set.h"

namespace ks {

/// It holds the device's counters for as long as the process lives.
class KernelCounter {
 public:
  explicit KernelCounter(int device) : metrics_(open_metrics(device)) {
    void* current_context = nullptr;
    cudaGetDriverEntryPointByVersion("cuCtxGetCurrent", &current_context, 12000, cudaEnableDefault, nullptr);
    KS_CUPTI_PARAMS(RangeProfiler_Enable, on);
    if (current_context != nullptr) reinterpret_cast<CUresult (*)(CUcontext*)>(current_context)(&on.ctx);
    cupti::require_counters(cuptiRangeProfilerEnable(&on));
    profiler_ = on.pRangeProfilerObject;

    KS_CUPTI_PARAMS(RangeProfiler_GetCounterDataSize, size);
    size.pRangeProfilerObject = profiler_;
    size.pMetricNames = metrics_.names().data();
    size.numMetrics = metrics_.names().size();
    size.maxNumOfRanges = size.maxNumRangeTreeNodes = most_counted_launches;
    cupti::require_counters(cuptiRangeProfilerGetCounterDataSize(&size));
    image_.resize(size.counterDataSize);
  }

  void begin_pass() {
    if (std::exchange(has_all_passes_, false)) begin_first_pass();
    KS_CUPTI_PARAMS(RangeProfiler_Start, call);
    call.pRangeProfilerObject = profiler_;
    cupti::require_counters(cuptiRangeProfilerStart(&call));
  }

  /// After the last pass, the counters of each launch in order.
  std::optional<std::vector<CounterValues>> end_pass() {
    KS_CUPTI_PARAMS(RangeProfiler_Stop, stop);
    stop.pRangeProfilerObject = profiler_;
    cupti::require_counters(cuptiRangeProfilerStop(&stop));
    has_all_passes_ = stop.isAllPassSubmitted != 0;
    if (!has_all_passes_) return std::nullopt;

    KS_CUPTI_PARAMS(RangeProfiler_DecodeData, decode);
    decode.pRangeProfilerObject = profiler_;
    cupti::require_counters(cuptiRangeProfilerDecodeData(&decode));
    KS_CUPTI_PARAMS(RangeProfiler_GetCounterDataInfo, info);
    info.pCounterDataImage = image_.data();
    info.counterDataImageSize = image_.size();
    cupti::require_counters(cuptiRangeProfilerGetCounterDataInfo(&info));
    std::vector<CounterValues> launches(decode.numOfRangeDropped == 0 ? info.numTotalRanges : 0);
    for (std::size_t i = 0; i < launches.size(); ++i) {
      metrics_.evaluate(image_, i, launches[i].data());
      for (double& value : launches[i]) value = std::isfinite(value) ? value : -1;
    }
    return launches;
  }

 private:
  static cupti::MetricSet open_metrics(int device) {
    cupti::start_profiler();
    std::vector<const char*> names;
    for (const CounterSpec& counter : kernel_counters) names.push_back(counter.cupti_name);
    return {device, CUPTI_PROFILER_TYPE_RANGE_PROFILER, std::move(names)};
  }

  void begin_first_pass() {
    KS_CUPTI_PARAMS(RangeProfiler_CounterDataImage_Initialize, clear);
    clear.pRangeProfilerObject = profiler_;
    clear.counterDataSize = image_.size();
    clear.pCounterData = image_.data();
    cupti::require_counters(cuptiRangeProfilerCounterDataImageInitialize(&clear));

    KS_CUPTI_PARAMS(RangeProfiler_SetConfig, config);
    config.pRangeProfilerObject = profiler_;
    config.configSize = metrics_.plan().size();
    config.pConfig = metrics_.plan().data();
    config.counterDataImageSize = image_.size();
    config.pCounterDataImage = image_.data();
    config.range = CUPTI_AutoRange;
    // CUPTI's own replay would save and restore all of the device's memory.
    config.replayMode = CUPTI_UserReplay;
    config.maxRangesPerPass = most_counted_launches;
    config.numNestingLevels = config.minNestingLevel = config.targetNestingLevel = 1;
    cupti::require_counters(cuptiRangeProfilerSetConfig(&config));
  }

  cupti::MetricSet metrics_;
  CUpti_RangeProfiler_Object* profiler_ = nullptr;
  cupti::Image image_;
  bool has_all_passes_ = true;
};

}  // namespace ks
#else
namespace ks {

struct KernelCounter {
  explicit KernelCounter(int) { throw std::runtime_error("they need the CUPTI of CUDA 12.6.2 or later"); }
  void begin_pass() {}
  std::optional<std::vector<CounterValues>> end_pass() { return std::nullopt; }
};

}  // namespace ks
#endif
