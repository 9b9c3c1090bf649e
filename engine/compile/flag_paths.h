// The files and folders that compiler flags name.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace ks {

/// Flags whose -I folders stand apart, since the first folder wins whereas the last of other flags does.
struct SortedFlags {
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> others;
};

/// Passes each path through `change`: those after -I, -include, -L and their like, and input files.
SortedFlags sort_flags(const std::vector<std::string>& flags,
                       const std::function<std::filesystem::path(const std::filesystem::path&)>& change);

/// Those of the paths that exist.
std::vector<std::filesystem::path> paths_in(const std::vector<std::string>& flags);

}  // namespace ks
