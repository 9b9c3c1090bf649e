#include "engine/store/stored_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/store/schema.h"

namespace ks::store {
namespace {

/// The header has no checksum, but the tables repeat what it says.
void require_consistent_header(const sqlite::Database& database, std::int64_t version) {
  const std::int64_t application = database.integer("PRAGMA application_id");
  if (has_store_tables(database)) {
    if (application != application_id) refuse_damaged(database.name(), "its application id is wrong");
    const std::int64_t stated =
        database.integer("SELECT value FROM properties WHERE name = 'format_version'");
    if (stated != 0 && stated != version) {
      refuse_damaged(
          database.name(),
          fmt::format("its tables are of format version {}, but its header gives version {}{}", stated,
                      version, version > format_version ? ", as a newer KernelScope would" : ""));
    }
  }
  require_known_format(database.name(), application, version);
}

}  // namespace

StoredFile::StoredFile(const sqlite::Database& database)
    : database_(database),
      version_(database.integer("PRAGMA user_version")),
      size_(static_cast<std::uint64_t>(database.integer("PRAGMA page_count") *
                                       database.integer("PRAGMA page_size"))) {
  require_consistent_header(database, version_);
  if (version_ == 1) return;
  // The limits keep a view in the table's place from filling the memory.
  auto rows =
      database.prepare("SELECT substr(name, 1, 100), substr(value, 1, 100) FROM checksums LIMIT 1000");
  while (rows.step()) checksums_.emplace(rows.text(0), rows.text(1));
}

std::optional<Checksum> StoredFile::checksum(const Table& table) const {
  if (version_ == 1) return std::nullopt;
  const auto found = checksums_.find(table.name);
  const std::string_view text = found == checksums_.end() ? std::string_view() : found->second;
  if (text == checksum_off) return std::nullopt;
  const auto checksum = parse_checksum(text);
  if (!checksum) refuse_damaged(database_.name(), fmt::format("the checksum of {} is lost", table.name));
  return checksum;
}

bool StoredFile::has_checksum_turned_off() const {
  return std::ranges::any_of(checksums_, [](const auto& entry) { return entry.second == checksum_off; });
}

}  // namespace ks::store
