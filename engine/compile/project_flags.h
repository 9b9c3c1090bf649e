// The flags with which an nvbench source's own project compiles it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/model/backend_kind.h"

namespace ks {

/// From the nearest compile_commands.json that has the file, or else those of a release build. Paths are
/// absolute. Whatever chooses the target, the output or warnings is left out.
std::vector<std::string> project_flags(const std::filesystem::path& source, BackendKind backend);

/// If the file is in a CCCL checkout, the folders of that checkout's libraries and helper.
std::vector<std::filesystem::path> cccl_include_folders(const std::filesystem::path& source);

}  // namespace ks
