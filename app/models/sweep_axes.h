// The axes of several workloads as one list, the way the run panel shows and edits them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/catalog/catalog.h"

namespace ks {

struct SweepAxis {
  std::string name;
  /// What any of the workloads runs by default on the chosen device.
  std::vector<std::string> defaults;
  /// What any of them lists for any device. A numeric axis takes other values too.
  std::vector<std::string> offered;
  /// The names of the workloads that have this axis.
  std::vector<std::string> workloads;
  /// Left alone, each workload keeps its own defaults, which need not be the same.
  bool defaults_differ = false;

  bool operator==(const SweepAxis&) const = default;
};

std::vector<SweepAxis> merge_axes(const std::vector<WorkloadSpec>& workloads, bool is_host);

/// "2^16, 2^20".
std::string axis_values_text(const std::vector<std::string>& values);
/// Reads that text back as canonical values. Empty items, as after a trailing comma, are ignored.
std::vector<std::string> axis_values_in(std::string_view text);

}  // namespace ks
