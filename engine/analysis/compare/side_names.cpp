#include "engine/analysis/compare/side_names.h"

#include <algorithm>

namespace ks {

std::string short_file_name(const std::filesystem::path& path) {
  if (path == "-") return "stdin";
  return (path.has_filename() ? path : path.parent_path()).filename().string();
}

SideNames side_names_of(const std::filesystem::path& ref, const std::filesystem::path& cmp) {
  if (short_file_name(ref) != short_file_name(cmp) || ref == cmp)
    return {short_file_name(ref), short_file_name(cmp)};
  // As in main/bench.json and branch/bench.json: keep the paths from where they part.
  const auto [ref_rest, cmp_rest] = std::ranges::mismatch(ref, cmp);
  const auto from = [](auto part, const std::filesystem::path& path) {
    std::filesystem::path rest;
    for (; part != path.end(); ++part) rest /= *part;
    return (rest.empty() ? path : rest).string();
  };
  return {from(ref_rest, ref), from(cmp_rest, cmp)};
}

}  // namespace ks
