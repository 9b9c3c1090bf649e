// Walks one table of a file that may be damaged, and refuses values that the model must never hold.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/sqlite/database.h"

namespace ks::store {

/// Each call takes the next column of the row.
class RowReader {
 public:
  RowReader(const sqlite::Database& database, std::string_view table, std::string_view columns,
            std::string_view order = "id");

  bool next();
  /// Moves on, and takes a first column that must count the rows from 1.
  bool next_numbered();

  std::string_view text();
  std::int64_t integer();
  std::optional<std::int64_t> optional_integer();
  std::optional<std::uint32_t> optional_uint32();
  std::optional<double> optional_real();

  [[noreturn]] void refuse(std::string_view what) const;

 private:
  void charge(std::size_t bytes);

  const sqlite::Database& database_;
  std::string_view table_;
  sqlite::Statement rows_;
  /// No table holds more than its file does, so a view in its place cannot fill the memory.
  std::uint64_t bytes_left_;
  std::int64_t row_ = 0;
  int column_ = 0;
};

}  // namespace ks::store
