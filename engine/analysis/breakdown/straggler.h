// Finds the rank that the others wait for.
#pragma once

#include <map>

#include "engine/analysis/breakdown/breakdown.h"

namespace ks {

struct DeviceCollectives {
  std::string device;
  /// Of each communication kernel's launches, in order of time.
  std::map<NameId, std::vector<Nanoseconds>> durations;
};

/// A collective ends on all ranks at once, so the rank with the shortest kernel came last, whatever the
/// clocks say. It counts the kernels that every rank ran equally often. Empty unless one rank causes most of
/// the waiting, and that is a tenth of the time in those kernels.
std::optional<Straggler> find_straggler(std::vector<DeviceCollectives> devices);

}  // namespace ks
