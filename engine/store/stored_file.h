// A database that is known to be a .kscope file: its version, and the checksums that its tables must have.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/store/checksum.h"

namespace ks::store {

/// Describes one moment, so make a new one after writing.
class StoredFile {
 public:
  /// Throws for a foreign or newer database, and for a header that the tables contradict.
  explicit StoredFile(const sqlite::Database& database);

  const sqlite::Database& database() const { return database_; }
  std::int64_t version() const { return version_; }
  std::uint64_t size() const { return size_; }

  /// Empty in version 1, and where it was turned off. Throws if it is lost.
  std::optional<Checksum> checksum(const Table& table) const;
  bool has_checksum_turned_off() const;

 private:
  const sqlite::Database& database_;
  std::int64_t version_;
  std::uint64_t size_;
  std::map<std::string, std::string, std::less<>> checksums_;
};

}  // namespace ks::store
