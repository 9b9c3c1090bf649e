// The comment lines such as `// @axis` in which a workload's source describes itself.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/workload.h"

namespace ks {

struct Directives {
  /// With no name.
  WorkloadSpec workload;
  /// Extra compiler flags.
  std::map<BackendKind, std::vector<std::string>> flags;
};

/// `file` is for the Error that a bad line throws.
Directives read_directives(std::string_view text, const std::string& file);

}  // namespace ks
