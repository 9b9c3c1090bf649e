// A build as the user asks for it. This is the only place that knows the prefixes git:, flags: and exec:.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/model/build.h"

namespace ks {

/// With nothing but a label, it is the default build.
struct BuildSpec {
  BuildLabel label;
  /// Folders of headers, or a source file. Only the machine that compiles can tell which.
  std::vector<std::string> paths;
  /// The empty text stands for the work tree as it is.
  std::optional<std::string> revision;
  std::vector<std::string> flags;
  /// A ready program, which takes the place of all the above.
  std::vector<std::string> command;
  /// Names a copy in the cache of the files that an earlier attempt read, which stands in for them.
  std::string snapshot;

  bool names_code() const { return revision || !paths.empty() || !command.empty(); }
  bool is_default() const { return !names_code() && flags.empty(); }
  /// As parse_build() takes them.
  std::vector<std::string> parts() const;
  bool operator==(const BuildSpec&) const = default;
};

/// Each part is a folder, a source file, "git:REV", "flags:-DNAME=1" or "exec:COMMAND". Throws an Error for
/// an open quote.
BuildSpec parse_build(BuildLabel label, const std::vector<std::string>& parts);

/// Ref and Cmp, or no builds at all if neither has a part.
std::vector<BuildSpec> parse_sides(const std::vector<std::string>& ref, const std::vector<std::string>& cmp);

/// A warning for each part that a later one overrides, since people repeat --cmp to ask for two builds.
std::vector<std::string> override_warnings(const BuildLabel& label, const std::vector<std::string>& parts);

}  // namespace ks
