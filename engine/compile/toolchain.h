// The compiler of a back end, and how to make a shared module with it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/backend_kind.h"

namespace ks {

struct Toolchain {
  BackendKind backend = BackendKind::host;
  std::filesystem::path compiler;
  /// Such as "nvcc 13.0.88".
  std::string name;
  /// All that the compilers say about their versions and about the commands that they would run.
  std::string identity;
  /// The CUDA toolkit or the ROCm installation.
  std::filesystem::path root;
  /// Everything but the include folders, the input and the output.
  std::vector<std::string> flags;
  /// The variables that steer compilers, where they are set.
  std::map<std::string, std::string> environment;
  /// Where the headers and libraries of the toolkit and of the system lie.
  std::vector<std::filesystem::path> system_folders;

  /// Takes a canonical path.
  bool is_system_file(const std::filesystem::path& file) const;
  /// The flags that compile and link against the vendor's tracing library, where it is installed.
  std::optional<std::vector<std::string>> tracing_flags() const;
};

/// $ROCM_PATH, or where ROCm installs itself. It need not exist.
std::filesystem::path rocm_folder();

/// `architecture` is such as "sm_90" or "gfx90a", several separated by commas, and empty for the host.
/// Throws an `unavailable` Error that says how to get the compiler.
Toolchain find_toolchain(BackendKind backend, const std::string& architecture);

}  // namespace ks
