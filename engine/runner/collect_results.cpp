#include "engine/runner/collect_results.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/model/counter_metrics.h"
#include "engine/protocol/trace_rows.h"
#include "engine/runner/dram_sampling.h"

namespace ks {
namespace {

/// A workload counts its bytes as a whole. They go to the kernel that takes most of the time. Where none
/// does, as in a sort's passes, they are shared by duration, so that no kernel shows a rate it never had.
void assign_bytes(double bytes, std::vector<TraceRecord>& records) {
  const auto duration = [](const TraceRecord& record) {
    return static_cast<double>(record.end_ns - record.begin_ns);
  };
  double total = 0;
  for (const TraceRecord& record : records) total += duration(record);
  if (total <= 0) return;
  TraceRecord& longest = *std::ranges::max_element(records, {}, duration);
  if (duration(longest) >= 0.9 * total) {
    longest.bytes = std::llround(bytes);
    return;
  }
  for (TraceRecord& record : records) {
    if (record.kind == TraceRecord::Kind::kernel)
      record.bytes = std::llround(bytes * duration(record) / total);
  }
}

void add_traced_sample(const Contender& contender, MeasurementId id, DispatchTable& table) {
  const Measurement& result = contender.result;
  const Sample& sample = *contender.traced;
  // Its length is the sample's event time, which can so be held against the span of its kernels.
  Dispatch range{sample.begin_ns, sample.begin_ns + std::llround(sample.seconds * 1e9)};
  range.name = table.names.intern(configuration_label(result));
  range.lane = table.lanes.intern({result.device, "samples", Activity::range});
  range.measurement = id;
  table.push_back(range);

  auto records = sample.records;
  assign_bytes(contender.instance->facts().bytes, records);
  for (TraceRecord& record : records) {
    const bool is_whole_launch = record.name.empty();
    if (is_whole_launch) record.name = result.benchmark;
    std::string queue = fmt::format("stream {}", record.stream);
    if (is_whole_launch)
      queue = result.backend == BackendKind::host ? "one core" : "whole launches, from events";
    Dispatch row = to_dispatch(record, result.device, std::move(queue), table);
    row.measurement = id;
    if (row.begin > 0 && row.end >= row.begin) table.push_back(row);
  }
}

std::span<const DramSample> samples_during(const Sample& traced, std::span<const DramSample> dram) {
  if (traced.records.empty()) return {};
  const Nanoseconds begin = traced.records.front().begin_ns - dram_clock_error_ns;
  const Nanoseconds end =
      std::ranges::max(traced.records, {}, &TraceRecord::end_ns).end_ns + dram_clock_error_ns;
  const auto first = std::ranges::find_if(dram, [&](const DramSample& one) { return one.end_ns > begin; });
  return {first, std::find_if(first, dram.end(), [&](const DramSample& one) { return one.begin_ns >= end; })};
}

}  // namespace

Dataset collect_results(const std::vector<Contender>& contenders, std::span<const DramSample> dram) {
  Dataset results;
  MetricTrack traffic{.metric = &dram_bandwidth_metric()};
  DramTrackBuilder builder;
  for (const Contender& contender : contenders) {
    const auto id = static_cast<MeasurementId>(results.measurements.size());
    if (contender.is_in() && contender.traced) {
      add_traced_sample(contender, id, results.dispatches);
      traffic.device = contender.result.device;
      builder.add(samples_during(*contender.traced, dram), traffic);
    }
    results.measurements.push_back(contender.result);
    const BuildLabel& build = contender.result.build;
    if (const std::string library = contender.instance ? contender.instance->facts().library : "";
        !library.empty())
      results.provenance.push_back({build.empty() ? "Library" : "Library of " + build.text, library});
  }
  builder.close(traffic);
  if (!traffic.points.empty()) results.tracks.push_back(std::move(traffic));
  return results;
}

}  // namespace ks
