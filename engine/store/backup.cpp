#include <fmt/format.h>

#include <fstream>

#include "engine/base/error.h"
#include "engine/base/files.h"
#include "engine/store/dispatch_tables.h"
#include "engine/store/growing_file.h"
#include "engine/store/store.h"

namespace ks {
namespace {

/// The run request of a file that is worth keeping.
std::optional<std::string> request_if_worth_keeping(const std::filesystem::path& path) {
  try {
    const auto database = sqlite::Database::open_untrusted(path);
    if (database.integer("SELECT count(time_s) FROM results") == 0 && store::count_dispatches(database) == 0)
      return std::nullopt;
    return database.text("SELECT value FROM properties WHERE name = 'run_request'");
  } catch (const Error&) {
    // Whatever it is, it may be of value.
    return "";
  }
}

/// An earlier backup stays whole until the new one is complete.
void copy_to_backup(const std::filesystem::path& path, const std::filesystem::path& backup) {
  std::error_code failure;
  // What a link leads to is someone's own file, and no backup of ours.
  if (std::filesystem::is_symlink(backup, failure) && !std::filesystem::remove(backup, failure))
    throw Error(ErrorKind::bad_input, fmt::format("cannot write {}: {}", backup.string(), failure.message()));
  // A second name of the file itself is covered by the caller's claim, and would collide with it.
  std::optional<store::FileClaim> claim;
  if (!std::filesystem::equivalent(path, backup, failure)) claim.emplace(backup);

  PendingFile copy(backup);
  std::filesystem::permissions(copy.path(), std::filesystem::status(path).permissions(), failure);
  std::ifstream original(path, std::ios::binary);
  std::string chunk(std::size_t{1} << 20U, '\0');
  while (original.read(chunk.data(), std::ssize(chunk)).gcount() > 0)
    copy.write(std::string_view(chunk).substr(0, static_cast<std::size_t>(original.gcount())));
  if (!original.eof()) throw Error(ErrorKind::bad_input, "it cannot be read: " + system_error_text());
  if (claim) store::retire_side_files(backup, *claim);
  copy.commit();
}

}  // namespace

std::optional<KeptFile> keep_backup(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_empty(path, ignored))
    return std::nullopt;
  const store::FileClaim claim(path);
  store::retire_side_files(path, claim);
  auto request = request_if_worth_keeping(path);
  if (!request) return std::nullopt;
  KeptFile kept{std::filesystem::path(path) += backup_extension, std::move(*request)};
  try {
    copy_to_backup(path, kept.path);
  } catch (const Error& error) {
    throw Error(error.kind(), fmt::format("cannot keep a backup of {}, so it is not replaced; choose another "
                                          "name or move it away ({})",
                                          path.string(), error.what()));
  }
  return kept;
}

}  // namespace ks
