#include "engine/analysis/throughput/roofs.h"

#include <cmath>
#include <map>

#include "engine/analysis/throughput/template_sweep.h"
#include "engine/base/text.h"

namespace ks {

double intensity_of(const Reading& reading) {
  return reading[flop_rate_metric].value_or(0) / reading[bandwidth_metric].value_or(1);
}

bool is_intensity_sweep(const Measurement& measurement) {
  const std::string& name = measurement.benchmark;
  return name == roofline_workload || name == mixbench_kernel || contains_ignoring_case(name, "mixbench");
}

MeasuredRoofs measure_roofs(const std::vector<Reading>& readings, const std::string& device) {
  MeasuredRoofs roofs;
  std::map<std::string_view, ComputeRoof> best_by_type;
  std::map<std::string_view, double> highest_intensity;
  for (const Reading& reading : readings) {
    if (reading.device != device || !is_intensity_sweep(reading) || !(reading[bandwidth_metric] > 0.0))
      continue;
    roofs.bytes_per_s = std::max(roofs.bytes_per_s, reading[bandwidth_metric]);
    const std::string_view type = reading.axes.find("T").value_or("Arithmetic");
    best_by_type[type] = {std::string(type),
                          std::max(best_by_type[type].flops_per_s, reading[flop_rate_metric].value_or(0))};
    highest_intensity[type] = std::max(highest_intensity[type], intensity_of(reading));
  }
  for (const auto& [type, roof] : best_by_type) {
    // Well past the ridge, memory could have fed much more than was reached.
    if (roof.flops_per_s > 0 &&
        roof.flops_per_s < 0.7 * highest_intensity[type] * roofs.bytes_per_s.value_or(0))
      roofs.compute.push_back(roof);
  }
  std::ranges::stable_sort(roofs.compute, std::greater(), &ComputeRoof::flops_per_s);
  return roofs;
}

std::optional<RoofAbove> roof_above(const Reading& reading, const std::vector<DeviceRoofs>& all_roofs) {
  const auto roofs =
      std::ranges::find(all_roofs, reading.device, [](const DeviceRoofs& r) { return r.device.name; });
  const auto bytes_per_s =
      roofs->best_bytes_per_s() ? roofs->best_bytes_per_s() : roofs->device.peak_bytes_per_s;
  if (!bytes_per_s) return std::nullopt;
  const auto& compute = roofs->measured.compute;
  auto own = std::ranges::find(compute, reading.axes.find("T").value_or(""), &ComputeRoof::type);
  if (own == compute.end()) own = compute.begin();
  const double compute_roof =
      compute.empty() ? roofs->device.peak_flops_per_s.value_or(HUGE_VAL) : own->flops_per_s;
  const double memory_roof = *bytes_per_s * intensity_of(reading);
  return memory_roof < compute_roof ? RoofAbove{memory_roof, "memory"}
                                    : RoofAbove{compute_roof, "arithmetic"};
}

}  // namespace ks
