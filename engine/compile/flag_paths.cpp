#include "engine/compile/flag_paths.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "engine/base/text.h"

namespace ks {
namespace {

namespace fs = std::filesystem;

/// As gcc, clang and nvcc spell them. The path is the rest of the word, or else the next word.
constexpr std::array<std::string_view, 15> path_options{"-I",
                                                        "--include-path",
                                                        "-isystem",
                                                        "-iquote",
                                                        "-idirafter",
                                                        "-include",
                                                        "--system-include",
                                                        "--pre-include",
                                                        "--options-file",
                                                        "-optf",
                                                        "-imacros",
                                                        "--library-path",
                                                        "-L",
                                                        "-B",
                                                        "@"};

bool is_input_file(const std::string& word) {
  std::error_code absent;
  return !word.starts_with('-') && fs::path(word).has_extension() && fs::is_regular_file(word, absent);
}

}  // namespace

SortedFlags sort_flags(const std::vector<std::string>& flags,
                       const std::function<fs::path(const fs::path&)>& change) {
  SortedFlags sorted;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const auto* option =
        std::ranges::find_if(path_options, [&](auto name) { return flag.starts_with(name); });
    if (option == path_options.end()) {
      sorted.others.push_back(is_input_file(flag) ? change(flag).string() : flag);
      continue;
    }
    std::string path = flag.substr(option->size());
    if (path.starts_with('=')) path.erase(0, 1);
    if (path.empty() && i + 1 < flags.size()) path = flags[++i];
    const bool is_handed_on = !sorted.others.empty() && sorted.others.back().starts_with("-X");
    if (path.empty()) {
      sorted.others.push_back(flag);
    } else if (is_handed_on || *option == "@") {
      sorted.others.push_back(std::string(*option) + change(path).string());
    } else if (*option != "-I" && *option != "--include-path") {
      sorted.others.insert(sorted.others.end(), {std::string(*option), change(path)});
    } else if (std::error_code absent; fs::exists(path, absent)) {
      sorted.include_folders.push_back(change(path));
    } else {
      // nvcc takes a list.
      for (const auto folder : split(path, ',')) sorted.include_folders.push_back(change(folder));
    }
  }
  return sorted;
}

std::vector<fs::path> paths_in(const std::vector<std::string>& flags) {
  std::vector<fs::path> paths;
  sort_flags(flags, [&](const fs::path& path) {
    if (std::error_code absent; fs::exists(path, absent)) paths.push_back(path);
    return path;
  });
  return paths;
}

}  // namespace ks
