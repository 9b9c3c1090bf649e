// What to call the files that are opened or compared.
#pragma once

#include <filesystem>
#include <string>

namespace ks {

/// What to call the sides, such as their file names. They become the facts "Ref" and "Cmp".
struct SideNames {
  std::string ref;
  std::string cmp;
};

/// The last part of a file's or a folder's path, or "stdin".
std::string short_file_name(const std::filesystem::path& path);
/// The short names, or as much of the paths as tells the two apart.
SideNames side_names_of(const std::filesystem::path& ref, const std::filesystem::path& cmp);

}  // namespace ks
