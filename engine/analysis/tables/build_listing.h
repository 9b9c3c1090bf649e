// What each build of a dataset was made from, as a table.
#pragma once

#include <string>
#include <vector>

#include "engine/base/table.h"
#include "engine/model/build.h"

namespace ks {

struct BuildListing {
  /// A row for each fact of each build, and for each file that is edited or new.
  Table table;
  /// For each row. Empty unless the row is an edited file.
  std::vector<std::string> patches;
};

BuildListing list_builds(const std::vector<Build>& builds);

}  // namespace ks
