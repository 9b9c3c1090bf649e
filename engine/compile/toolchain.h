// The compiler of a back end, and how to make a shared module with it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace ks {

struct Toolchain {
  std::string backend;
  std::filesystem::path compiler;
  /// Such as "nvcc 13.0.88".
  std::string name;
  /// All that the compilers say about their versions.
  std::string identity;
  /// The CUDA toolkit or the ROCm installation.
  std::filesystem::path root;
  /// Everything but the include folders, the input and the output.
  std::vector<std::string> flags;

  /// The flags that compile and link against the vendor's tracing library, where it is installed.
  std::optional<std::vector<std::string>> tracing_flags() const;
};

/// $ROCM_PATH, or where ROCm installs itself. It need not exist.
std::filesystem::path rocm_folder();

/// `architecture` is such as "sm_90" or "gfx90a", several separated by commas, and empty for the host.
/// Throws an `unavailable` Error that says how to get the compiler.
Toolchain find_toolchain(const std::string& backend, const std::string& architecture);

}  // namespace ks
