#include "engine/compile/header_folders.h"

#include <fmt/format.h>

#include <optional>
#include <regex>

#include "engine/base/digest.h"
#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/base/locations.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// A rocPRIM checkout lacks the one header that its CMake generates. Returns a folder that has it.
std::optional<fs::path> generate_rocprim_version(const fs::path& include_folder) {
  const fs::path header = include_folder / "rocprim/rocprim_version.hpp";
  const fs::path pattern = header.string() + ".in";
  if (fs::exists(header) || !fs::exists(pattern)) return std::nullopt;
  const fs::path project = include_folder / "../../CMakeLists.txt";
  const std::string cmake = fs::exists(project) ? read_file(project) : "";
  std::smatch version;
  const std::regex declaration(
      R"re((?:VERSION_STRING|rocm_setup_version\(VERSION) "?(\d{1,3})\.(\d{1,3})\.(\d{1,3}))re");
  if (!std::regex_search(cmake, version, declaration)) return std::nullopt;
  const int number = std::stoi(version[1]) * 100'000 + std::stoi(version[2]) * 100 + std::stoi(version[3]);
  std::string text = read_file(pattern);
  for (const auto& [name, value] : {std::pair("MAJOR", version.str(1)),
                                    {"MINOR", version.str(2)},
                                    {"PATCH", version.str(3)},
                                    {"NUMBER", std::to_string(number)}})
    text = std::regex_replace(text, std::regex(fmt::format("@rocprim_VERSION_{}@", name)), value);
  const fs::path folder = cache_folder() / "sources" / digest_of(text);
  fs::create_directories(folder / "rocprim");
  // rocPRIM includes it by both names.
  for (const char* name : {"rocprim_version.hpp", "rocprim/rocprim_version.hpp"}) {
    if (!fs::exists(folder / name)) write_file(folder / name, text);
  }
  return folder;
}

}  // namespace

std::vector<fs::path> header_folders(const fs::path& tree) {
  if (fs::is_directory(tree / "cub/cub")) return {tree / "cub", tree / "thrust", tree / "libcudacxx/include"};
  std::vector<fs::path> folders{tree};
  for (const char* relative :
       {"cccl", "include", "include/cccl", "rocprim/include", "projects/rocprim/rocprim/include"}) {
    if (!fs::is_directory(tree / relative)) continue;
    folders.push_back(tree / relative);
    if (const auto generated = generate_rocprim_version(tree / relative)) folders.push_back(*generated);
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
