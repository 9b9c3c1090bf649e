#include "engine/runner/dram_sampling.h"

#include <fmt/format.h>

#include <cmath>
#include <thread>

#include "engine/base/shared_library.h"
#include "engine/compile/gpu_support.h"
#include "engine/model/counter_metrics.h"

namespace ks {
namespace {

constexpr std::int64_t probe_interval_ns = 10'000;

double rate_of(const DramSample& sample) {
  return sample.bytes * 1e9 / static_cast<double>(sample.end_ns - sample.begin_ns);
}

bool continues(const DramSample& stretch, const DramSample& next) {
  constexpr double idle_bytes_per_s = 1e9;
  const double rate = rate_of(stretch);
  return next.begin_ns == stretch.end_ns &&
         std::abs(rate_of(next) - rate) <= std::max(0.03 * rate, idle_bytes_per_s);
}

}  // namespace

std::unique_ptr<DramSampler> open_dram_sampler(ModuleCache& cache, int device, const std::stop_token& stop) {
  const SharedLibrary library(build_dram_sampler(cache, stop));
  return std::unique_ptr<DramSampler>(library.function<DramSampler*(int)>("ks_open_dram_sampler")(device));
}

void DramTrackBuilder::add(std::span<const DramSample> samples, MetricTrack& track) {
  std::vector<DramSample> stretches;
  for (const DramSample& sample : samples) {
    if (sample.end_ns <= sample.begin_ns || !std::isfinite(sample.bytes) || sample.bytes < 0) continue;
    if (!stretches.empty() && continues(stretches.back(), sample)) {
      stretches.back().end_ns = sample.end_ns;
      stretches.back().bytes += sample.bytes;
    } else {
      stretches.push_back(sample);
    }
  }
  for (const DramSample& stretch : stretches) {
    // Neighbouring rows may share a sample, and matching the clocks anew may move a time back a little.
    const Nanoseconds begin = std::max(stretch.begin_ns, end_.value_or(stretch.begin_ns));
    if (begin >= stretch.end_ns) continue;
    if (end_ != begin) close(track);
    // Whole megabytes a second keep the file small.
    track.points.push_back({begin, std::round(rate_of(stretch) / 1e6) * 1e6});
    end_ = stretch.end_ns;
  }
}

void DramTrackBuilder::close(MetricTrack& track) {
  if (const auto end = std::exchange(end_, {})) track.points.push_back({*end, unsampled});
}

DramProbe::DramProbe(std::unique_ptr<DramSampler> sampler) : sampler_(std::move(sampler)) {
  sampler_->start(probe_interval_ns);
  sampler_->stop();
  sampler_->take();
}

void DramProbe::start(double expected_s) {
  std::int64_t interval_ns = probe_interval_ns;
  while (expected_s * 1e9 > static_cast<double>(interval_ns) * DramSampler::capacity / 2) interval_ns *= 8;
  take();
  has_started_ = sampler_ != nullptr;
  attempt([&] { sampler_->start(interval_ns); });
}

void DramProbe::stop() {
  attempt([&] {
    sampler_->stop();
    decoded_ = std::async(std::launch::async, [this] { return sampler_->take(); });
  });
}

std::vector<DramSample> DramProbe::take() {
  DramSampler::Taken taken;
  if (decoded_.valid()) attempt([&] { taken = decoded_.get(); });
  if (taken.has_overflowed) failure_ = "its buffer ran over";
  return std::move(taken.samples);
}

void DramProbe::review(Dataset& results) {
  constexpr int most_failures_in_a_row = 3;
  if (!std::exchange(has_started_, false)) return;
  if (failure_.empty() && results.tracks.empty() && !results.dispatches.empty())
    failure_ = "no sample fell within the kernels' times";
  failures_in_a_row_ = failure_.empty() ? 0 : failures_in_a_row_ + 1;
  if (failure_.empty()) return;
  sampler_->release();
  if (failures_in_a_row_ == most_failures_in_a_row) sampler_.reset();
  results.provenance.push_back(
      {sampler_ ? "DRAM sampling was restarted" : "DRAM sampling stopped", std::exchange(failure_, {})});
}

void DramProbe::attempt(const std::function<void()>& step) {
  try {
    if (sampler_ && failure_.empty()) step();
  } catch (const std::runtime_error& error) {
    failure_ = error.what();
  }
}

void stream_dram_traffic(std::span<const std::unique_ptr<DramSampler>> samplers,
                         const std::function<void(std::vector<MetricTrack>)>& deliver,
                         const std::stop_token& stop) {
  // Decoding then takes about two thirds of one core, however many devices there are.
  std::vector<std::int64_t> intervals_ns(samplers.size(), 25'000 * std::ssize(samplers));
  std::vector<DramTrackBuilder> builders(samplers.size());
  for (std::size_t i = 0; i < samplers.size(); ++i) samplers[i]->start(intervals_ns[i]);
  while (!stop.stop_requested()) {
    const auto next_turn = std::chrono::steady_clock::now() + std::chrono::milliseconds(50);
    std::vector<MetricTrack> tracks;
    for (std::size_t i = 0; i < samplers.size(); ++i) {
      const DramSampler::Taken taken = samplers[i]->take();
      builders[i].add(taken.samples,
                      tracks.emplace_back(MetricTrack{fmt::format("GPU {}", i), &dram_bandwidth_metric()}));
      if (taken.has_overflowed)
        samplers[i]->start(intervals_ns[i] = std::min<std::int64_t>(2 * intervals_ns[i], 1'000'000));
    }
    deliver(std::move(tracks));
    std::this_thread::sleep_until(next_turn);
  }
}

}  // namespace ks
