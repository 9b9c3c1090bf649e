#include "engine/store/row_reader.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/store/schema.h"

namespace ks::store {
namespace {

std::string select_all_sql(const Table& table, std::int64_t version) {
  if (version < table.since) return "SELECT 1 WHERE 0";
  return fmt::format("SELECT {} FROM {} ORDER BY {}",
                     version == 1 ? std::string(table.columns) : table.all_columns(), table.name,
                     table.order);
}

}  // namespace

RowReader::RowReader(const StoredFile& file, const Table& table)
    : database_(file.database()),
      table_(table.name),
      rows_(database_.prepare(select_all_sql(table, file.version()))),
      bytes_left_(file.size()),
      expected_(file.checksum(table)) {}

bool RowReader::next() {
  constexpr std::size_t smallest_row_bytes = 6;
  if (!rows_.step()) {
    verify();
    return false;
  }
  if (expected_) sum_ += hash_row(rows_);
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

std::size_t RowReader::index(std::size_t count, std::string_view what) {
  const std::size_t position = static_cast<std::size_t>(integer()) - 1;
  if (position >= count) refuse(fmt::format("belongs to no {}", what));
  return position;
}

void RowReader::verify() const {
  if (!expected_ || *expected_ == sum_) return;
  refuse_damaged(
      database_.name(),
      fmt::format("the table {} does not match its checksum. Use another copy, or, if you edited it "
                  "on purpose, run this SQL on it: UPDATE checksums SET value = '{}'",
                  table_, checksum_off));
}

void RowReader::refuse(std::string_view what) const {
  refuse_damaged(database_.name(), fmt::format("row {} of {} {}", row_, table_, what));
}

void RowReader::charge(std::size_t bytes) {
  if (bytes > bytes_left_) refuse("takes the table past the size of the file");
  bytes_left_ -= bytes;
}

}  // namespace ks::store
