// Measured DRAM bandwidth over time: around a sweep's traced samples, or without end for `record`.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <span>
#include <stop_token>

#include "engine/compile/module_cache.h"
#include "engine/gpu/counters.h"
#include "engine/model/dataset.h"

namespace ks {

/// Throws std::runtime_error with what is missing and how to get it.
std::unique_ptr<DramSampler> open_dram_sampler(ModuleCache& cache, int device, const std::stop_token& stop);

/// Joins neighbouring samples of nearly equal rate, which keeps their bytes.
class DramTrackBuilder {
 public:
  /// Adds a point for each stretch. A stretch ends at the next point, which may come with a later call.
  void add(std::span<const DramSample> samples, MetricTrack& track);
  /// Ends the last stretch.
  void close(MetricTrack& track);

 private:
  std::optional<Nanoseconds> end_;
};

/// Samples a few milliseconds at a time. Counters only explain, so a failure never costs a result.
class DramProbe {
 public:
  /// Shorter work spans too few samples.
  static constexpr double shortest_s = 100e-6;

  /// Takes the counters at once, and so throws if they are refused.
  explicit DramProbe(std::unique_ptr<DramSampler> sampler);

  void start(double expected_s);
  /// The samples are then decoded in the background.
  void stop();
  std::vector<DramSample> take();
  /// Looks at the results that were made of what it took. If sampling failed or missed their kernels, it says
  /// why in their provenance and begins afresh. After several failures in a row it gives up.
  void review(Dataset& results);

 private:
  void attempt(const std::function<void()>& step);

  std::unique_ptr<DramSampler> sampler_;
  std::future<DramSampler::Taken> decoded_;
  bool has_started_ = false;
  std::string failure_;
  int failures_in_a_row_ = 0;
};

/// Hands on a track for each sampler, named "GPU 0" and so on, about 20 times a second until stopped. Where
/// decoding cannot keep up, it leaves a gap and goes on with longer samples.
void stream_dram_traffic(std::span<const std::unique_ptr<DramSampler>> samplers,
                         const std::function<void(std::vector<MetricTrack>)>& deliver,
                         const std::stop_token& stop);

}  // namespace ks
