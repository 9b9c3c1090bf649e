#include "engine/analysis/throughput/roofline.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/tables/cells.h"
#include "engine/analysis/throughput/limits.h"
#include "engine/analysis/throughput/roofs.h"
#include "engine/analysis/throughput/series_grouping.h"
#include "engine/analysis/throughput/template_sweep.h"
#include "engine/base/units.h"

namespace ks {
namespace {

constexpr double giga = 1e9;

bool fits_on_roofline(const Reading& reading) {
  return reading[flop_rate_metric] > 0.0 && reading[bandwidth_metric] > 0.0;
}

std::string_view operation_unit(std::string_view type) {
  return type == "int" || type == "I32" || type == "I64" ? "OP/s" : "FLOP/s";
}

/// Types within 4% of each other share one line, as separate ones could not be told apart.
std::vector<ComputeRoof> merge_close_roofs(const std::vector<ComputeRoof>& roofs) {
  std::vector<ComputeRoof> merged;
  for (const ComputeRoof& roof : roofs) {
    if (!merged.empty() && roof.flops_per_s > 0.96 * merged.back().flops_per_s) {
      merged.back().type += ", " + roof.type;
    } else {
      merged.push_back(roof);
    }
  }
  return merged;
}

void add_roofline_ceilings(const DeviceRoofs& roofs, std::vector<Ceiling>& ceilings) {
  const auto& [device, measured, suffix] = roofs;
  const double top = std::max(measured.compute.empty() ? 0 : measured.compute.front().flops_per_s,
                              device.peak_flops_per_s.value_or(0));
  const auto add_slope = [&](std::string_view what, bool is_measured, double bytes_per_s, double level) {
    ceilings.push_back({fmt::format("{}{}, {}", what, roofs.suffix, format_scaled(bytes_per_s, "B/s")),
                        is_measured, level > 0 ? level / giga : HUGE_VAL, bytes_per_s / giga, true});
  };
  const auto best = roofs.best_bytes_per_s();
  if (best) {
    add_slope(best == measured.bytes_per_s ? "Measured bandwidth" : "Measured copy", true, *best,
              measured.compute.empty() ? top : measured.compute.front().flops_per_s);
  }
  if (device.peak_bytes_per_s)
    add_slope("Theoretical bandwidth", false, *device.peak_bytes_per_s,
              device.peak_flops_per_s ? *device.peak_flops_per_s : top);
  const auto add_level = [&](const std::string& what, bool is_measured, double level,
                             std::optional<double> slope) {
    ceilings.push_back(
        {fmt::format("{}{}: {}", what, roofs.suffix, format_scaled(level, operation_unit(what))), is_measured,
         level / giga, slope.value_or(0) / giga});
  };
  for (const ComputeRoof& roof : merge_close_roofs(measured.compute))
    add_level(roof.type, true, roof.flops_per_s, best);
  if (device.peak_flops_per_s)
    add_level("FP32 peak", false, *device.peak_flops_per_s,
              device.peak_bytes_per_s ? device.peak_bytes_per_s : best);
}

LinkedTable roofline_points_table(const std::vector<Reading>& readings,
                                  const std::vector<DeviceRoofs>& roofs) {
  LinkedTable result = configurations_table("Results", readings);
  auto& columns = result.table.columns;
  const bool has_roofs =
      std::ranges::any_of(readings, [&](const Reading& r) { return roof_above(r, roofs).has_value(); });
  columns.insert(columns.end(),
                 {{"Time", "s"}, {"FLOP/byte"}, {"Arithmetic rate", "FLOP/s"}, {"Bandwidth", "B/s"}});
  if (has_roofs) columns.insert(columns.end(), {{"Share of roof", "fraction"}, {"Bound by"}});
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const Reading& reading = readings[i];
    auto& row = result.table.rows[i];
    row.insert(row.end(), {metric_cell(time_metric, reading),
                           Cell(intensity_of(reading), fmt::format("{:.4g}", intensity_of(reading))),
                           metric_cell(flop_rate_metric, reading), metric_cell(bandwidth_metric, reading)});
    if (const auto roof = roof_above(reading, roofs)) {
      const double share = reading[flop_rate_metric].value_or(0) / roof->flops_per_s;
      row.insert(row.end(), {percent_cell(share), std::string(roof->bound_by)});
    }
    row.resize(columns.size());
  }
  return result;
}

LinkedTable roofline_ceilings_table(const std::vector<DeviceRoofs>& all_roofs) {
  LinkedTable result{
      {"Ceilings", {{"Device"}, {"Ceiling"}, {"Source"}, {"Rate", "per s"}, {"Ridge point (FLOP/byte)"}}}};
  for (const DeviceRoofs& roofs : all_roofs) {
    const auto add = [&](const std::string& what, const char* source, std::optional<double> rate,
                         std::string_view unit, std::optional<double> bytes_per_s) {
      if (!rate) return;
      const Cell ridge =
          bytes_per_s ? Cell(*rate / *bytes_per_s, fmt::format("{:.3g}", *rate / *bytes_per_s)) : Cell();
      result.add_row({roofs.device.name, what, source, rate_cell(rate, unit), ridge});
    };
    add("Bandwidth", "intensity sweep", roofs.measured.bytes_per_s, "B/s", {});
    add("Bandwidth", "plain copy", roofs.device.copy_bytes_per_s, "B/s", {});
    add("Bandwidth", "theoretical", roofs.device.peak_bytes_per_s, "B/s", {});
    for (const ComputeRoof& roof : roofs.measured.compute)
      add(roof.type, "intensity sweep", roof.flops_per_s, operation_unit(roof.type),
          roofs.best_bytes_per_s());
    add("FP32", "theoretical", roofs.device.peak_flops_per_s, "FLOP/s", roofs.device.peak_bytes_per_s);
  }
  return result;
}

std::vector<std::string> roofline_findings(const SeriesChart& chart,
                                           const std::vector<DeviceRoofs>& all_roofs) {
  constexpr std::size_t max_findings = 20;
  std::vector<std::string> findings;
  for (const DeviceRoofs& roofs : all_roofs) {
    const auto best = roofs.best_bytes_per_s();
    if (!best) continue;
    const auto peak = roofs.device.peak_bytes_per_s;
    findings.push_back(
        fmt::format("Measured bandwidth{} is {}{}.", roofs.suffix, format_scaled(*best, "B/s"),
                    peak ? ", " + format_percent(*best / *peak, 0) + " of the theoretical peak" : ""));
    for (const ComputeRoof& roof : roofs.measured.compute) {
      findings.push_back(fmt::format(
          "{}{} peaks at {}, so it is bound by memory below {:.3g} FLOP/byte.", roof.type, roofs.suffix,
          format_scaled(roof.flops_per_s, operation_unit(roof.type)), roof.flops_per_s / *best));
    }
  }
  for (const Series& series : chart.series) {
    const Reading& best = chart.readings[std::ranges::max(series.points, {}, &ChartPoint::y).reading];
    if (is_intensity_sweep(best) || findings.size() >= max_findings) continue;
    const double rate = best[flop_rate_metric].value_or(0);
    const auto roof = roof_above(best, all_roofs);
    findings.push_back(fmt::format(
        "{} reaches {} at {:.3g} FLOP/byte{}.", series.label, format_scaled(rate, "FLOP/s"),
        intensity_of(best),
        roof ? fmt::format(", {} of the {} roof", format_percent(rate / roof->flops_per_s, 0), roof->bound_by)
             : ""));
  }
  return findings;
}

void place_roofline_points(SeriesChart& chart) {
  std::vector<ChartPoint> points;
  for (const Reading& reading : chart.readings)
    points.push_back({intensity_of(reading), reading[flop_rate_metric].value_or(0) / giga, points.size()});
  // Sizes and the like stay within a series, as only the kind of kernel decides its place under the roofs.
  chart.series = group_series(chart.readings, points, {}, {std::string(benchmark_facet), "T", "Impl"}).series;
  for (Series& series : chart.series) {
    if (!is_intensity_sweep(chart.readings[series.points.front().reading])) series.line.clear();
  }
}

}  // namespace

SeriesChart analyse_roofline(const Dataset& data, const Filter& filter) {
  const std::vector<Reading> all = readings_of(data);
  SeriesChart chart{.x = {"Arithmetic intensity (FLOP/byte)", Scale::log},
                    .y = {"Arithmetic rate (GFLOP/s)", Scale::log}};
  std::ranges::copy_if(all, std::back_inserter(chart.readings), fits_on_roofline);
  const bool has_any = !chart.readings.empty();
  keep_matching(chart.readings, filter);
  if (chart.readings.empty()) {
    chart.missing_data =
        has_any ? fmt::format("No result with both bytes and flops matches the filter '{}'.", filter.text())
                : "This view needs results with both bytes and flops: a run of mixed_intensity or her, "
                  "a BLAS benchmark's output, or a trace of mixbench.";
    return chart;
  }
  const std::vector<Device> devices = devices_behind(chart.readings, data);
  std::vector<DeviceRoofs> roofs;
  for (const Device& device : devices) {
    roofs.push_back({device, measure_roofs(all, device.name),
                     devices.size() > 1 && !device.name.empty() ? " on " + device.name : ""});
    add_roofline_ceilings(roofs.back(), chart.ceilings);
  }
  place_roofline_points(chart);
  chart.title = "Roofline" + of_benchmark(chart.readings) + on_devices(refs_to(chart.readings));
  chart.findings = roofline_findings(chart, roofs);
  note_stand_ins(chart);
  if (std::ranges::any_of(chart.readings, [](const Reading& r) { return r.origin.dispatch.has_value(); })) {
    chart.caption = mixbench_formula;
  } else if (chart.ceilings.empty()) {
    chart.caption =
        "There is no roof, as the data does not give the device's peaks. Edit > Device, or --peak-bandwidth "
        "and --peak-flops, supply them.";
  } else if (std::ranges::none_of(roofs,
                                  [](const DeviceRoofs& r) { return r.measured.bytes_per_s.has_value(); })) {
    chart.caption =
        "The data has no measured arithmetic ceilings; a run of mixed_intensity on the same device gives "
        "them.";
  }
  if (!chart.caption.empty()) chart.findings.push_back(chart.caption);
  if (chart.caption.empty())
    chart.caption = "Solid ceilings were measured on the device. A multiply-add counts as two operations.";
  chart.caption += common_notes(chart.readings);
  chart.tables = {roofline_points_table(chart.readings, roofs), roofline_ceilings_table(roofs)};
  if (chart.tables.back().table.rows.empty()) chart.tables.pop_back();
  return chart;
}

}  // namespace ks
