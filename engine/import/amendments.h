// What a user can say about loaded results that their files do not: which are the sides, and on what device.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

/// The values, in order of appearance, of each axis and of Benchmark, Device and Side, where they are
/// several.
std::map<std::string, std::vector<std::string>> side_candidates(const Dataset& data);

/// `choice` is "NAME=REF,CMP". Rows with those two values become Ref and Cmp, and other rows get no side.
/// Throws Error.
void choose_sides(Dataset& data, std::string_view choice);

struct DeviceChoice {
  /// The device's present name, which is empty for results that name none. Unset, it is the device that has
  /// the new name already, or else those results, or else the only device.
  std::optional<std::string> present_name;
  /// What is empty stays as it is.
  Device device;
};

/// Names a device and sets its peaks, and with them its results' utilization. Throws Error.
void describe_device(Dataset& data, const DeviceChoice& choice);

/// Reads "2039 GB/s" or "51 TFLOP/s", whichever `metric` stands for. Throws Error.
double parse_peak(std::string_view text, const Metric& metric);

}  // namespace ks
