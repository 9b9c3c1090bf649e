#include "engine/analysis/throughput/readings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "engine/analysis/selection/size_axis.h"
#include "engine/analysis/tables/wording.h"
#include "engine/analysis/throughput/template_sweep.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

Reading reading_from(const Measurement& m, MeasurementId id) {
  Reading reading{{.benchmark = m.benchmark,
                   .device = m.device,
                   .backend = m.backend,
                   .build = m.build,
                   .axes = m.axes,
                   .note = m.note,
                   .time_s = m.time_s,
                   .noise = m.noise,
                   .metrics = m.metrics,
                   .stand_in = m.stand_in,
                   .kind = m.kind},
                  {id}};
  reading.metrics.transform(
      [](double value) { return std::isfinite(value) && value >= 0 ? std::optional(value) : std::nullopt; });
  return reading;
}

void derive_rates(Reading& reading, const Dataset& data) {
  const auto elements = item_count_of(reading.axes);
  if (!reading[item_rate_metric] && elements > 0.0 && reading.time_s)
    reading.metrics.set(item_rate_metric, *elements / *reading.time_s);
  const Device* device = data.find_device(reading.device);
  if (!reading[utilization_metric] && reading[bandwidth_metric] && device != nullptr &&
      device->peak_bytes_per_s > 0.0) {
    reading.metrics.set(utilization_metric, *reading[bandwidth_metric] / *device->peak_bytes_per_s);
  }
}

/// primbench's CSV gives rates and no times.
bool has_only_rates(const Measurement& m) {
  return m.outcome == Outcome::measured && m.verified != false && !m.time_s &&
         (m[bandwidth_metric] > 0.0 || m[item_rate_metric] > 0.0);
}

}  // namespace

std::vector<Reading> readings_of(const Dataset& data) {
  std::vector<Reading> readings;
  for (std::size_t i = 0; i < data.measurements.size(); ++i) {
    if (has_good_time(data.measurements[i]) || has_only_rates(data.measurements[i]))
      readings.push_back(reading_from(data.measurements[i], static_cast<MeasurementId>(i)));
  }
  for (Reading& reading : template_sweep_readings(data)) readings.push_back(std::move(reading));
  for (Reading& reading : readings) derive_rates(reading, data);
  return readings;
}

void keep_matching(std::vector<Reading>& readings, const Filter& filter) {
  std::erase_if(readings, [&](const Reading& reading) { return !filter.matches(reading); });
}

MeasurementRefs refs_to(const std::vector<Reading>& readings) {
  MeasurementRefs refs;
  refs.reserve(readings.size());
  for (const Reading& reading : readings) refs.push_back(&reading);
  return refs;
}

std::string of_benchmark(const std::vector<Reading>& readings) {
  if (readings.empty() || readings.front().benchmark.empty()) return {};
  const std::string& name = readings.front().benchmark;
  if (std::ranges::count(readings, name, &Reading::benchmark) < std::ssize(readings)) return {};
  return name == mixbench_kernel ? " of mixbench" : " of " + elide(name, 60);
}

std::string common_notes(const std::vector<Reading>& readings) {
  std::map<std::string_view, std::size_t> totals;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> counts;
  for (const Reading& reading : readings) {
    ++totals[reading.benchmark];
    if (!reading.note.empty()) ++counts[{reading.benchmark, reading.note}];
  }
  std::map<std::string_view, std::vector<std::string>> benchmarks_by_note;
  for (const auto& [key, count] : counts) {
    if (count > 1 && 2 * count > totals[key.first]) benchmarks_by_note[key.second].emplace_back(key.first);
  }
  std::string text;
  for (const auto& [note, benchmarks] : benchmarks_by_note)
    text += fmt::format(" Note on {}: {}.", list_in_words(benchmarks, 3), note);
  return text;
}

std::string describe_reading(const Reading& reading) {
  std::string text = describe_configuration(reading) + "\n" +
                     (reading.time_s ? format_seconds(*reading.time_s) : "No time given");
  if (reading.noise) text += ", noise " + format_percent(*reading.noise);
  if (reading[item_rate_metric]) text += "\n" + format_scaled(*reading[item_rate_metric], "item/s");
  if (reading[bandwidth_metric]) text += "\n" + format_scaled(*reading[bandwidth_metric], "B/s");
  if (reading[utilization_metric])
    text += "\n" + format_percent(*reading[utilization_metric]) + " of peak bandwidth";
  if (reading[flop_rate_metric]) text += "\n" + format_scaled(*reading[flop_rate_metric], "FLOP/s");
  if (reading[flop_rate_metric] && reading[bandwidth_metric] > 0.0) {
    text += fmt::format(", {:.4g} FLOP/byte", *reading[flop_rate_metric] / *reading[bandwidth_metric]);
  }
  if (!reading.stand_in.empty()) text += "\nStand-in: " + reading.stand_in;
  return reading.note.empty() ? text : text + "\n" + reading.note;
}

}  // namespace ks
