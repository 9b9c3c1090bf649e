#include "engine/store/row_reader.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/store/schema.h"

namespace ks::store {

RowReader::RowReader(const sqlite::Database& database, std::string_view table, std::string_view columns,
                     std::string_view order)
    : database_(database),
      table_(table),
      rows_(database.prepare(fmt::format("SELECT {} FROM {} ORDER BY {}", columns, table, order))),
      bytes_left_(static_cast<std::uint64_t>(database.integer("PRAGMA page_count") *
                                             database.integer("PRAGMA page_size"))) {}

bool RowReader::next() {
  constexpr std::size_t smallest_row_bytes = 6;
  if (!rows_.step()) return false;
  ++row_;
  column_ = 0;
  charge(smallest_row_bytes);
  return true;
}

bool RowReader::next_numbered() {
  if (!next()) return false;
  if (integer() != row_) refuse("is missing");
  return true;
}

std::string_view RowReader::text() {
  // As a blob, since SQLite would copy text once more to end it with a zero.
  const std::string_view value = rows_.blob(column_++);
  charge(value.size());
  return value;
}

std::int64_t RowReader::integer() {
  if (!rows_.is_integer(column_)) refuse("lacks a whole number");
  return rows_.integer(column_++);
}

std::optional<std::int64_t> RowReader::optional_integer() {
  if (!rows_.is_null(column_)) return integer();
  ++column_;
  return std::nullopt;
}

std::optional<std::uint32_t> RowReader::optional_uint32() {
  const auto value = optional_integer();
  if (!value) return std::nullopt;
  if (*value < 0 || *value > UINT32_MAX) refuse("has a number that is out of range");
  return static_cast<std::uint32_t>(*value);
}

std::optional<double> RowReader::optional_real() {
  const bool is_number = rows_.is_number(column_);
  const auto value = rows_.optional_real(column_++);
  if (value && !(is_number && std::isfinite(*value))) refuse("lacks a finite number");
  return value;
}

void RowReader::refuse(std::string_view what) const {
  refuse_damaged(database_.name(), fmt::format("row {} of {} {}", row_, table_, what));
}

void RowReader::charge(std::size_t bytes) {
  if (bytes > bytes_left_) refuse("takes the table past the size of the file");
  bytes_left_ -= bytes;
}

}  // namespace ks::store
