// Turns the SIDE of a comparison into a source file, include folders and flags.
#pragma once

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace ks {

struct BuildSide {
  std::filesystem::path source;
  std::vector<std::filesystem::path> include_folders;
  std::vector<std::string> flags;
  /// For provenance, with git revisions resolved: "git:main (3f2a9c1e04b7)".
  std::string description;
};

/// Each part is a folder, a source file, "flags:...", "git:REV", or "git:" for the work tree as it is.
/// The repository is the one that holds the side's folder, or else `library`, a user's source, or the
/// current folder. A revision is copied into the cache, so the work tree is never touched.
BuildSide resolve_side(const std::vector<std::string>& parts, const std::filesystem::path& library,
                       const std::filesystem::path& source, const std::stop_token& stop = {});

}  // namespace ks
