// Samples the DRAM traffic of a whole NVIDIA GPU, whichever process causes it. It makes no CUDA context.
#include <cuda_runtime_api.h>

#include "counters.h"

#if __has_include(<cupti_pmsampling.h>)
#include <cupti_pmsampling.h>

#include <chrono>

#include "metric_set.h"

namespace ks {
namespace {

using cupti::require_counters;
using Clock = std::chrono::steady_clock;

cupti::MetricSet dram_metrics(int device) {
  cupti::start_profiler();
  KS_CUPTI_PARAMS(PmSampling_GetCounterAvailability, query);
  query.deviceIndex = device;
  require_counters(cuptiPmSamplingGetCounterAvailability(&query));
  cupti::Image available(query.counterAvailabilityImageSize);
  query.pCounterAvailabilityImage = available.data();
  require_counters(cuptiPmSamplingGetCounterAvailability(&query));
  return {device,
          CUPTI_PROFILER_TYPE_PM_SAMPLING,
          {dram_read_counter.cupti_name, dram_written_counter.cupti_name},
          available};
}

class CuptiDramSampler final : public DramSampler {
 public:
  explicit CuptiDramSampler(int device) : device_(device), metrics_(dram_metrics(device)) {}
  ~CuptiDramSampler() override { release(); }

  void start(std::int64_t interval_ns) override {
    if (sampler_ == nullptr || interval_ns != interval_ns_) enable(interval_ns);
    KS_CUPTI_PARAMS(PmSampling_Start, call);
    call.pPmSamplingObject = sampler_;
    taken_at_ = Clock::now();
    require_counters(cuptiPmSamplingStart(&call));
    is_running_ = true;
    is_first_sample_ = true;
  }

  void stop() override {
    if (!std::exchange(is_running_, false)) return;
    KS_CUPTI_PARAMS(PmSampling_Stop, call);
    call.pPmSamplingObject = sampler_;
    require_counters(cuptiPmSamplingStop(&call));
    stopped_at_ = Clock::now();
  }

  Taken take() override {
    // Decoding drops what the image has no room for. Clearing the image costs by its size, and more samples
    // come meanwhile.
    const std::size_t spare = is_running_ ? 8'000'000 / interval_ns_ : 0;
    std::size_t room = 0;
    while (room <= pending() + spare) {
      if (pending() > capacity) return overflow();
      for (room = 256; room <= pending() * 5 / 4 + spare;) room *= 2;
      clear_image(room);
    }

    KS_CUPTI_PARAMS(PmSampling_DecodeData, decode);
    decode.pPmSamplingObject = sampler_;
    decode.pCounterDataImage = image_.data();
    decode.counterDataImageSize = image_.size();
    taken_at_ = Clock::now();
    const CUptiResult status = cuptiPmSamplingDecodeData(&decode);
    if (decode.overflow != 0) return overflow();
    require_counters(status);
    return {samples_in_image()};
  }

  void release() override {
    is_running_ = false;
    image_samples_ = 0;
    if (sampler_ == nullptr) return;
    KS_CUPTI_PARAMS(PmSampling_Disable, off);
    off.pPmSamplingObject = std::exchange(sampler_, nullptr);
    cuptiPmSamplingDisable(&off);
  }

 private:
  /// At most this many samples wait to be decoded.
  std::size_t pending() const {
    return ((is_running_ ? Clock::now() : std::max(stopped_at_, taken_at_)) - taken_at_) /
           std::chrono::nanoseconds(interval_ns_);
  }

  void enable(std::int64_t interval_ns) {
    release();
    KS_CUPTI_PARAMS(PmSampling_Enable, on);
    on.deviceIndex = device_;
    require_counters(cuptiPmSamplingEnable(&on));
    sampler_ = on.pPmSamplingObject;
    interval_ns_ = interval_ns;

    KS_CUPTI_PARAMS(PmSampling_SetConfig, config);
    config.pPmSamplingObject = sampler_;
    config.configSize = metrics_.plan().size();
    config.pConfig = metrics_.plan().data();
    config.hardwareBufferSize = std::size_t{64} << 20U;
    config.samplingInterval = interval_ns;
    // These chips can only count cycles, of roughly a nanosecond. Each sample has its own times.
    const std::string& chip = metrics_.chip();
    config.triggerMode = chip == "GA100" || chip.rfind("TU", 0) == 0
                             ? CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_SYSCLK_INTERVAL
                             : CUPTI_PM_SAMPLING_TRIGGER_MODE_GPU_TIME_INTERVAL;
    require_counters(cuptiPmSamplingSetConfig(&config));
  }

  /// A sampler whose buffer has run over cannot be started again.
  Taken overflow() {
    stop();
    release();
    return {{}, true};
  }

  void clear_image(std::size_t samples) {
    // The sampler remembers the last size that it was asked about, and clears no image of another.
    if (samples != image_samples_) {
      KS_CUPTI_PARAMS(PmSampling_GetCounterDataSize, size);
      size.pPmSamplingObject = sampler_;
      size.pMetricNames = metrics_.names().data();
      size.numMetrics = metrics_.names().size();
      size.maxSamples = static_cast<std::uint32_t>(samples);
      require_counters(cuptiPmSamplingGetCounterDataSize(&size));
      image_.resize(size.counterDataSize);
      image_samples_ = samples;
    }
    KS_CUPTI_PARAMS(PmSampling_CounterDataImage_Initialize, clear);
    clear.pPmSamplingObject = sampler_;
    clear.counterDataSize = image_.size();
    clear.pCounterData = image_.data();
    require_counters(cuptiPmSamplingCounterDataImageInitialize(&clear));
  }

  std::vector<DramSample> samples_in_image() {
    KS_CUPTI_PARAMS(PmSampling_GetCounterDataInfo, info);
    info.pCounterDataImage = image_.data();
    info.counterDataImageSize = image_.size();
    require_counters(cuptiPmSamplingGetCounterDataInfo(&info));
    std::vector<DramSample> samples;
    for (std::size_t i = 0; i < info.numCompletedSamples; ++i) {
      // It holds all the traffic since the sampler last stopped.
      if (std::exchange(is_first_sample_, false)) continue;
      KS_CUPTI_PARAMS(PmSampling_CounterData_GetSampleInfo, times);
      times.pPmSamplingObject = sampler_;
      times.pCounterDataImage = image_.data();
      times.counterDataImageSize = image_.size();
      times.sampleIndex = i;
      require_counters(cuptiPmSamplingCounterDataGetSampleInfo(&times));
      std::array<double, 2> bytes{};
      metrics_.evaluate(image_, i, bytes.data());
      samples.push_back({static_cast<std::int64_t>(times.startTimestamp),
                         static_cast<std::int64_t>(times.endTimestamp), bytes[0] + bytes[1]});
    }
    return samples;
  }

  int device_;
  cupti::MetricSet metrics_;
  CUpti_PmSampling_Object* sampler_ = nullptr;
  std::int64_t interval_ns_ = 1;
  bool is_running_ = false;
  bool is_first_sample_ = false;
  Clock::time_point taken_at_;
  Clock::time_point stopped_at_;
  cupti::Image image_;
  std::size_t image_samples_ = 0;
};

}  // namespace
}  // namespace ks
#else
#include <stdexcept>
#endif

extern "C" __attribute__((visibility("default"))) ks::DramSampler* ks_open_dram_sampler(int device) {
#if __has_include(<cupti_pmsampling.h>)
  // This wakes the driver.
  int count = 0;
  cudaGetDeviceCount(&count);
  return new ks::CuptiDramSampler(device);
#else
  throw std::runtime_error("they need the CUPTI of CUDA 12.6 or later");
#endif
}
