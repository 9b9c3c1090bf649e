// A tiny dataset in which every part refers to another, for testing that an edit keeps them right.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include "tests/support/trace_builder.h"

namespace ks::test {

inline const Metric& dram_test_metric() {
  return metric_named("dram", "B/s", MetricSource::measured);
}

/// The kernels "scan" at origin + 1000 and "sort" at origin + 2000. Each has a measurement, code, a counter,
/// a track point, and a call 50 ns earlier. Each call's operator comes after it, and ends 20 ns before the
/// kernel.
inline Dataset linked_trace(Nanoseconds origin = 0) {
  Dataset data{.tracks = {{"GPU 0", &dram_test_metric()}}};
  HostEvents& host = data.host;
  const HostLaneId calls = host.lanes.intern({"host", "thread 1", HostActivity::runtime_call});
  const HostLaneId operators = host.lanes.intern({"host", "thread 1", HostActivity::framework_operator});
  for (const std::uint32_t i : {0U, 1U}) {
    const std::string name = i == 0 ? "scan" : "sort";
    const Nanoseconds begin = origin + 1000 * Nanoseconds{i + 1};
    data.measurements.push_back({.benchmark = name, .axes = {{"T", "I32"}}, .time_s = 1});
    add_dispatch(data, name, begin, begin + 100, {.measurement = MeasurementId{i}});
    data.kernel_code[{{}, name, "sm_90"}] = {name + " digest", {}, SharedText("//## a.cu:1\nEXIT")};
    data.kernel_metrics[MeasurementId{i}][name] = {{&dram_test_metric(), 1.0 + i}};
    data.tracks[0].points.push_back({begin, 1.0 + i});
    host.events.push_back(
        {begin - 50, begin - 40, host.names.intern("launch " + name), calls, HostEventId{2 * i + 1}});
    host.events.push_back({begin - 60, begin - 20, host.names.intern("aten::" + name), operators});
    host.links.push_back({HostEventId{2 * i}, DispatchId{i}});
  }
  return data;
}

/// For each link: "host: aten::scan > launch scan > 50 ns > GPU 0: scan".
inline std::vector<std::string> link_lines(const Dataset& data) {
  const HostEvents& host = data.host;
  std::vector<std::string> lines;
  host.links.for_each([&](const LaunchLink& link) {
    const HostEvent& call = host.events[index_of(link.call)];
    const Dispatch& row = data.dispatches[index_of(link.dispatch)];
    lines.push_back(fmt::format(
        "{}: {} > {} > {} ns > {}: {}", host.lanes[call.lane].process,
        call.parent == HostEventId::none ? "?" : host.names[host.events[index_of(call.parent)].name],
        host.names[call.name], row.begin - call.begin, data.dispatches.lanes[row.lane].device,
        data.dispatches.names[row.name]));
  });
  return lines;
}

/// For each kernel with metrics: "BENCHMARK: KERNEL".
inline std::vector<std::string> kernel_metric_lines(const Dataset& data) {
  std::vector<std::string> lines;
  for (const auto& [id, kernels] : data.kernel_metrics) {
    for (const auto& kernel : kernels)
      lines.push_back(data.measurements.at(index_of(id)).benchmark + ": " + kernel.first);
  }
  return lines;
}

}  // namespace ks::test
