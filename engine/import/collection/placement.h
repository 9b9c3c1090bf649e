// Decides how the files of a collection fit together: whose devices are whose, and how clocks line up.
#pragma once

#include <string>
#include <vector>

#include "engine/import/traces/trace.h"

namespace ks {

struct CollectedFile {
  std::string name;
  Trace trace;
};

struct Placement {
  /// Files of one process, such as rocprofv3's kernel and API traces, share devices and launch calls.
  std::size_t process = 0;
  /// Goes before device names, such as "rank 1". Empty if there is only one process.
  std::string label;
  /// Added to the file's times.
  Nanoseconds shift = 0;
  /// Another file holds the same kernels.
  bool duplicate = false;
};

struct CollectionPlan {
  std::vector<Placement> placements;  ///< One for each file.
  /// Of all dispatches, once shifted.
  TimeWindow span = empty_window;
  std::vector<Warning> warnings;
};

/// Looks only at the traces' totals, so it needs none of their rows.
CollectionPlan plan_collection(const std::vector<CollectedFile>& files);

/// The paths without the folders that all of them share.
std::vector<std::string> distinguishing_names(std::vector<std::string> paths);

}  // namespace ks
