#include <fmt/format.h>

#include "engine/base/error.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/growing_file.h"
#include "engine/store/store.h"

namespace ks {

std::optional<KeptFile> keep_backup(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  std::error_code failure;
  if (!fs::is_regular_file(path, failure) || fs::file_size(path) == 0) return std::nullopt;
  KeptFile kept{fs::path(path) += backup_extension};
  const store::FileClaim claim(path);
  store::retire_side_files(path, claim);
  try {
    const auto database = sqlite::Database::open_untrusted(path);
    if (database.integer("SELECT count(time_s) FROM results") == 0 && store::count_dispatches(database) == 0)
      return std::nullopt;
    kept.run_request = database.text("SELECT value FROM properties WHERE name = 'run_request'");
  } catch (const Error&) {
    // Whatever it is, it may be of value.
  }
  const store::FileClaim backup_claim(kept.path);
  store::retire_side_files(kept.path, backup_claim);
  fs::remove(kept.path, failure);
  if (!fs::copy_file(path, kept.path, failure)) {
    throw Error(ErrorKind::bad_input, fmt::format("cannot keep {} as {}: {}", path.string(),
                                                  kept.path.string(), failure.message()));
  }
  return kept;
}

}  // namespace ks
