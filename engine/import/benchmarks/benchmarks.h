// Reads benchmark results from the files that benchmark tools write, and from tables among prose.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/input/input.h"
#include "engine/import/load.h"

namespace ks {
namespace sqlite {
class Database;
}

/// `text` is the whole of `source`, as UTF-8 with no BOM. Nothing if no format is recognised. A recognised
/// file may give only warnings, as when every run was skipped. Throws Error or Cancelled.
std::optional<Dataset> read_benchmarks(std::string_view text, const InputSource& source,
                                       const LoadOptions& options);

/// Nothing unless it is the database that CCCL's tuning scripts keep.
std::optional<Dataset> read_tuning_database(const sqlite::Database& database, const std::string& name);

/// For the message that lists what can be read.
std::vector<std::string> benchmark_format_names();

}  // namespace ks
