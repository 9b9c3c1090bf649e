// Where a CCCL checkout keeps its benchmarks and their helper library.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ks {

struct CcclCheckout {
  std::filesystem::path root;
  std::filesystem::path helper_folder;
};

/// The checkout that holds the file, if any. It need not be a git repository.
std::optional<CcclCheckout> cccl_checkout_of(const std::filesystem::path& file);

/// If the file is the helper library's header, the source beside it.
std::optional<std::filesystem::path> cccl_helper_source(const std::filesystem::path& header);

/// As CCCL's build names it: "cub.bench.select.if" for cub/benchmarks/bench/select/if.cu.
std::optional<std::string> cccl_target_name(const std::filesystem::path& source);

}  // namespace ks
