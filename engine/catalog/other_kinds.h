// Says what a file is, where someone has given it as a workload and it is none.
#pragma once

#include <filesystem>
#include <string_view>

namespace ks {

/// Throws an Error that says what to do with the file, unless it could be a source for our header.
void refuse_other_kinds(const std::filesystem::path& path, std::string_view content);

}  // namespace ks
