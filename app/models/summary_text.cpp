#include "app/models/summary_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {

std::string describe_contents(const Dataset& data) {
  std::vector<std::string> parts;
  if (!data.measurements.empty()) {
    parts.push_back(count_of(data.measurements.size(), "measurement"));
  }
  if (!data.dispatches.empty()) {
    parts.push_back(count_of(data.dispatches.size(), "timeline event"));
  }
  return parts.empty() ? "no results" : join(parts, ", ");
}

std::string describe_devices(const Dataset& data) {
  if (data.devices.size() > 2) return count_of(data.devices.size(), "device");
  const Measurement* first = data.measurements.empty() ? nullptr : &data.measurements.front();
  std::vector<std::string> names;
  for (const Device& device : data.devices) {
    const bool is_cpu = first && first->backend == BackendKind::host && first->device == device.name;
    names.push_back(is_cpu ? cpu_label(device.name) : device.name);
  }
  return join(names, ", ");
}

std::string cpu_label(const std::string& name) {
  return name.starts_with("CPU") ? name : "CPU: " + name;
}

std::string describe_wait(double seconds) {
  const long whole = std::lround(std::clamp(seconds, 1.0, 1e9));
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 600) return fmt::format("{} min {} s", whole / 60, whole % 60 / 10 * 10);
  if (whole < 3600) return fmt::format("{} min", whole / 60);
  return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

}  // namespace ks
