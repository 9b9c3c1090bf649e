// Tells whether two modules hold the same code.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/compile/input_files.h"

namespace ks {

/// Both cover instructions and constants, and leave out kernels' names, which differ between library
/// versions. Both are empty if the code cannot be read.
struct CodeDigests {
  /// For a module with no GPU code, the same as `host`.
  std::string device;
  /// The code that chooses the kernels and their arguments, with the shared libraries that it links.
  std::string host;
};

CodeDigests code_digests_of(std::string_view module, const std::vector<InputFile>& inputs);

/// "libfoo" for libfoo.so.1, and empty for any other kind of file.
std::string shared_library_name(const std::filesystem::path& file);

}  // namespace ks
