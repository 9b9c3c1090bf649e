#include "engine/analysis/throughput/limits.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/tables/wording.h"
#include "engine/base/units.h"

namespace ks {

std::vector<Device> devices_behind(const std::vector<Reading>& readings, const Dataset& data) {
  std::vector<Device> devices;
  for (const Reading& reading : readings) {
    if (std::ranges::count(devices, reading.device, &Device::name) > 0) continue;
    const Device* known = data.find_device(reading.device);
    devices.push_back(known != nullptr ? *known : Device{reading.device});
  }
  for (Device& device : devices) {
    for (auto* limit : {&device.peak_bytes_per_s, &device.copy_bytes_per_s, &device.peak_flops_per_s}) {
      if (!(*limit > 0.0)) limit->reset();
    }
    if (device.peak_bytes_per_s) continue;
    // Printed utilizations are rounded, so the largest is the most exact.
    double largest = 0.05;
    for (const Reading& reading : readings) {
      const double utilization = reading[utilization_metric].value_or(0);
      if (reading.device != device.name || !(reading[bandwidth_metric] > 0.0) || utilization <= largest)
        continue;
      largest = utilization;
      device.peak_bytes_per_s = reading[bandwidth_metric].value_or(0) / utilization;
    }
  }
  return devices;
}

std::vector<Ceiling> throughput_ceilings(const std::vector<Reading>& readings, const Metric& metric,
                                         const Dataset& data) {
  const std::vector<Device> devices = devices_behind(readings, data);
  std::vector<Ceiling> ceilings;
  if (metric == utilization_metric) ceilings.push_back({"Theoretical peak", false, 1});
  for (const Device& device : devices) {
    const auto add = [&](std::string_view what, bool is_measured, std::optional<double> level) {
      const std::string of_device = devices.size() > 1 && !device.name.empty() ? " on " + device.name : "";
      if (level)
        ceilings.push_back(
            {fmt::format("{}{}, {}", what, of_device, format_metric(metric, *level)), is_measured, *level});
    };
    if (metric == bandwidth_metric) {
      add("Theoretical peak", false, device.peak_bytes_per_s);
      add("Measured copy", true, device.copy_bytes_per_s);
    } else if (metric == utilization_metric && device.copy_bytes_per_s && device.peak_bytes_per_s) {
      add("Measured copy", true, *device.copy_bytes_per_s / *device.peak_bytes_per_s);
    } else if (metric == flop_rate_metric) {
      add("Theoretical FP32 peak", false, device.peak_flops_per_s);
    }
  }
  return ceilings;
}

std::string share_of_bandwidth(const Reading& reading, const Dataset& data) {
  std::vector<std::string> shares;
  if (reading[utilization_metric])
    shares.push_back(format_percent(*reading[utilization_metric], 0) + " of the peak");
  const Device* device = data.find_device(reading.device);
  if (device != nullptr && device->copy_bytes_per_s && *device->copy_bytes_per_s > 0 &&
      reading[bandwidth_metric]) {
    shares.push_back(format_percent(*reading[bandwidth_metric] / *device->copy_bytes_per_s, 0) +
                     " of a plain copy");
  }
  return shares.empty() ? "" : ", " + list_in_words(shares);
}

}  // namespace ks
