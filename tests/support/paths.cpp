#include "tests/support/paths.h"

#include <cstdlib>

namespace ks::test {

std::filesystem::path source_path(const std::filesystem::path& relative) {
  return KS_SOURCE_DIR / relative;
}

std::filesystem::path program_path(const std::string& name) {
  return std::filesystem::path(KS_BINARY_DIR) / "bin" / name;
}

std::filesystem::path shared_cache_path() {
  return std::filesystem::path(KS_BINARY_DIR) / "test-cache";
}

std::filesystem::path sample_path(const std::filesystem::path& relative) {
  const char* folder = std::getenv("KERNELSCOPE_SAMPLES");
  return (folder != nullptr ? folder : source_path("../shared/samples")) / relative;
}

}  // namespace ks::test
