// Finds out which files a compile read, and which others would have changed it by being there.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// The prerequisites of a Makefile rule as compilers write it.
std::vector<std::string> dependencies_in(std::string_view rule);

/// Takes the lines that -H and the linker's --trace print out of a compiler's output, and returns their
/// files. Unlike a dependency file, they cover every source, the device's pass and the libraries.
std::vector<std::string> take_traced_files(std::string& output, const std::filesystem::path& scratch);

/// The names that the text asks __has_include about.
std::vector<std::string> probed_names(std::string_view text);

/// The files in these folders that an #include of any of the paths, or of any tail of one, could find. A new
/// one may hide a header that the compiler used to find further on, though no file that it read has changed.
std::string shadowing_files(const std::set<std::filesystem::path>& folders,
                            const std::vector<std::string>& paths);

}  // namespace ks
