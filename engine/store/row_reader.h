// Walks one table of a file that may be damaged, and refuses values that the model must never hold.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/store/stored_file.h"

namespace ks::store {

/// Each call takes the next column of the row.
class RowReader {
 public:
  /// A table that the file's version lacks has no rows, and its added columns must not be taken.
  RowReader(const StoredFile& file, const Table& table);

  /// Throws after the last row unless the rows match the table's checksum.
  bool next();
  /// Moves on, and takes a first column that must count the rows from 1.
  bool next_numbered();

  void skip() { ++column_; }
  std::string_view text();
  std::int64_t integer();
  std::optional<std::int64_t> optional_integer();
  std::optional<std::uint32_t> optional_uint32();
  std::optional<double> optional_real();

  /// Takes an id, and gives the position that it stands for among `count` of `what`.
  std::size_t index(std::size_t count, std::string_view what);

  template <class Enum>
  Enum named(std::optional<Enum> (*parse)(std::string_view), std::string_view what) {
    const std::optional<Enum> value = parse(text());
    if (!value) refuse(std::string("has an unknown ") += what);
    return *value;
  }

  [[noreturn]] void refuse(std::string_view what) const;

 private:
  void verify() const;
  void charge(std::size_t bytes);

  const sqlite::Database& database_;
  std::string_view table_;
  sqlite::Statement rows_;
  /// No table holds more than its file does, so a view in its place cannot fill the memory.
  std::uint64_t bytes_left_;
  std::optional<Checksum> expected_;
  Checksum sum_ = 0;
  std::int64_t row_ = 0;
  int column_ = 0;
};

}  // namespace ks::store
