#include "engine/compile/header_folders.h"

#include <fmt/format.h>

#include "engine/base/error.h"

namespace ks {

namespace fs = std::filesystem;

std::vector<fs::path> header_folders(const fs::path& tree) {
  if (fs::is_directory(tree / "cub/cub")) return {tree / "cub", tree / "thrust", tree / "libcudacxx/include"};
  std::vector<fs::path> folders{tree};
  for (const char* relative :
       {"cccl", "include", "include/cccl", "rocprim/include", "projects/rocprim/rocprim/include"}) {
    if (fs::is_directory(tree / relative)) folders.push_back(tree / relative);
  }
  return folders;
}

fs::path checked_library(const fs::path& tree) {
  for (const fs::path& folder : header_folders(tree)) {
    if (fs::exists(folder / "cub/version.cuh") || fs::exists(folder / "rocprim/rocprim.hpp"))
      return fs::canonical(tree);
  }
  throw Error(ErrorKind::bad_input, fmt::format("{} holds neither CUB nor rocPRIM headers", tree.string()));
}

fs::path checked_include_folder(const fs::path& folder) {
  if (fs::is_directory(folder)) return fs::canonical(folder);
  throw Error(ErrorKind::bad_input, fmt::format("-I {}: there is no such folder", folder.string()));
}

}  // namespace ks
