// Reads benchmark results from the files that benchmark tools write, and from tables among prose.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/load.h"

namespace ks {

/// `text` is the whole input, as UTF-8 with no BOM. `source` names it in warnings, and nvbench's sample
/// files are looked for beside it. Returns false, with `into` untouched, if no format is recognised.
/// A recognised file may give only warnings, as when every run was skipped. Throws Error or Cancelled.
bool read_benchmarks(std::string_view text, const std::filesystem::path& source, const LoadOptions& options,
                     Dataset& into);

/// For the message that lists what can be read.
std::vector<std::string> benchmark_format_names();

}  // namespace ks
