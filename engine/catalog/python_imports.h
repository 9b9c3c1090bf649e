// The files beside a Python workload that it imports.
#pragma once

#include <filesystem>
#include <set>

namespace ks {

/// The source, and each module or package in its folder that an import statement names, directly or not.
/// Installed packages and imports by computed names are not found.
std::set<std::filesystem::path> python_files_of(const std::filesystem::path& source);

}  // namespace ks
