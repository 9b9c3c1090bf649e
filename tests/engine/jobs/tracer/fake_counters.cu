// Preloaded in place of CUPTI's counters, with the habits that the real ones showed on an H100. The device
// moves one byte a nanosecond. $FAKE_COUNTERS may be "refused", "overflow" for one full buffer, or, as on a
// busy machine, "slow" to take its time over clearing an image or "late" for one long decoding.
#include <cupti.h>
#include <cupti_pmsampling.h>
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_target.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <string>
#include <thread>

namespace {

std::uint64_t interval_ns, started_ns, first_ns, next_ns;
std::size_t decoded, decodings, sized_for;
bool is_jammed;

bool is_mode(const std::string& name) {
  return std::getenv("FAKE_COUNTERS") == name;
}

std::uint64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

}  // namespace

#define FAKE(function, type, ...)                            \
  CUptiResult cupti##function(CUpti_##type##_Params* call) { \
    __VA_ARGS__;                                             \
    return CUPTI_SUCCESS;                                    \
  }

FAKE(ProfilerInitialize, Profiler_Initialize,
     if (is_mode("refused")) return CUPTI_ERROR_INSUFFICIENT_PRIVILEGES)
FAKE(DeviceGetChipName, Device_GetChipName, call->pChipName = "GH100")
FAKE(ProfilerHostInitialize, Profiler_Host_Initialize)
FAKE(ProfilerHostConfigAddMetrics, Profiler_Host_ConfigAddMetrics)
FAKE(ProfilerHostGetConfigImageSize, Profiler_Host_GetConfigImageSize)
FAKE(ProfilerHostGetConfigImage, Profiler_Host_GetConfigImage)
FAKE(PmSamplingGetCounterAvailability, PmSampling_GetCounterAvailability)
FAKE(PmSamplingEnable, PmSampling_Enable,
     call->pPmSamplingObject = reinterpret_cast<CUpti_PmSampling_Object*>(&decoded))
FAKE(PmSamplingDisable, PmSampling_Disable, is_jammed = false; sized_for = 0)
FAKE(PmSamplingSetConfig, PmSampling_SetConfig, interval_ns = call->samplingInterval)
FAKE(PmSamplingStart, PmSampling_Start, if (is_jammed) return CUPTI_ERROR_UNKNOWN;
     next_ns = started_ns = now_ns())
FAKE(PmSamplingStop, PmSampling_Stop)
FAKE(PmSamplingGetCounterDataSize, PmSampling_GetCounterDataSize,
     call->counterDataSize = sized_for = call->maxSamples)
FAKE(PmSamplingCounterDataImageInitialize, PmSampling_CounterDataImage_Initialize,
     if (call->counterDataSize != sized_for) return CUPTI_ERROR_UNKNOWN;
     if (is_mode("slow")) std::this_thread::sleep_for(std::chrono::milliseconds(45)))
FAKE(PmSamplingGetCounterDataInfo, PmSampling_GetCounterDataInfo, call->numCompletedSamples = decoded)

CUptiResult cuptiPmSamplingDecodeData(CUpti_PmSampling_DecodeData_Params* call) {
  is_jammed = ++decodings == 3 && is_mode("overflow");
  call->overflow = is_jammed;
  const std::size_t pending = (now_ns() - next_ns) / interval_ns;
  decoded = std::min(pending, call->counterDataImageSize);
  first_ns = next_ns;
  next_ns += pending * interval_ns;
  if (decodings == 3 && is_mode("late")) std::this_thread::sleep_for(std::chrono::milliseconds(150));
  return is_jammed ? CUPTI_ERROR_OUT_OF_MEMORY : CUPTI_SUCCESS;
}

CUptiResult cuptiPmSamplingCounterDataGetSampleInfo(CUpti_PmSampling_CounterData_GetSampleInfo_Params* call) {
  call->startTimestamp = first_ns + call->sampleIndex * interval_ns;
  call->endTimestamp = call->startTimestamp + interval_ns;
  return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostEvaluateToGpuValues(CUpti_Profiler_Host_EvaluateToGpuValues_Params* call) {
  const bool is_first = first_ns == started_ns && call->rangeIndex == 0;
  call->pMetricValues[0] = is_first ? 1e12 : 0.75 * interval_ns;
  call->pMetricValues[1] = 0.25 * interval_ns;
  return CUPTI_SUCCESS;
}
