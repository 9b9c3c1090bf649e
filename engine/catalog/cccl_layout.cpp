#include "engine/catalog/cccl_layout.h"

#include <vector>

#include "engine/base/text.h"

namespace ks {

namespace fs = std::filesystem;

std::optional<CcclCheckout> cccl_checkout_of(const fs::path& file) {
  std::error_code unreadable;
  for (fs::path root = file.parent_path(); root.has_relative_path(); root = root.parent_path()) {
    if (!fs::is_directory(root / "cub/cub", unreadable)) continue;
    // It moved in August 2025.
    for (const char* place :
         {"nvbench_helper/nvbench_helper", "cub/benchmarks/nvbench_helper/nvbench_helper"}) {
      if (fs::is_directory(root / place, unreadable)) return CcclCheckout{root, root / place};
    }
  }
  return std::nullopt;
}

std::optional<fs::path> cccl_helper_source(const fs::path& header) {
  if (header.filename() != "nvbench_helper.cuh") return std::nullopt;
  const fs::path source = header.parent_path() / "nvbench_helper.cu";
  return fs::exists(source) ? std::optional(source) : std::nullopt;
}

std::optional<std::string> cccl_target_name(const fs::path& source) {
  const auto checkout = cccl_checkout_of(source);
  if (!checkout) return std::nullopt;
  std::vector<std::string> parts;
  const fs::path relative = source.lexically_relative(checkout->root).replace_extension();
  for (const fs::path& part : relative) {
    if (part != "benchmarks") parts.push_back(part);
  }
  return join(parts, ".");
}

}  // namespace ks
