// Where the headers lie in the folders that users name.
#pragma once

#include <filesystem>
#include <vector>

namespace ks {

/// The folders to search in a CCCL or rocPRIM checkout, in an installed copy, or in any other tree.
std::vector<std::filesystem::path> header_folders(const std::filesystem::path& tree);

// Both give the canonical path, or throw an Error: otherwise other headers would be measured without a word.

std::filesystem::path checked_library(const std::filesystem::path& tree);
std::filesystem::path checked_include_folder(const std::filesystem::path& folder);

}  // namespace ks
