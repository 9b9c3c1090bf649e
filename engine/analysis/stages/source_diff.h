// What a save changed in a file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ks {

struct SourceDiff {
  /// In the unified format.
  std::string text;
  /// In lines.
  std::size_t added = 0;
  std::size_t removed = 0;
};

SourceDiff diff_sources(const std::string& path, std::string_view before, std::string_view after);

}  // namespace ks
