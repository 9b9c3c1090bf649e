#include "engine/store/checksum.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <bit>
#include <charconv>

namespace ks::store {

void RowHash::add(std::nullopt_t) {
  mix(Type::null, "", 0);
}

void RowHash::add(std::int64_t value) {
  mix(Type::integer, &value, sizeof value);
}

void RowHash::add(double value) {
  // SQLite drops the sign of a zero.
  const double stored = value == 0 ? 0 : value;
  mix(Type::real, &stored, sizeof stored);
}

void RowHash::add(std::string_view value) {
  mix(Type::bytes, value.data(), value.size());
}

void RowHash::mix(Type type, const void* bytes, std::size_t size) {
  static_assert(std::endian::native == std::endian::little);
  state_ = XXH3_64bits_withSeed(bytes, size, state_ + static_cast<Checksum>(type));
}

Checksum hash_row(const sqlite::Statement& row) {
  RowHash hash;
  for (int column = 0, count = row.column_count(); column < count; ++column) {
    if (row.is_null(column)) {
      hash.add(std::nullopt);
    } else if (row.is_integer(column)) {
      hash.add(row.integer(column));
    } else if (row.is_number(column)) {
      hash.add(row.real(column));
    } else {
      hash.add(row.blob(column));
    }
  }
  return hash.value();
}

std::string format_checksum(Checksum checksum) {
  return fmt::format("{:016x}", checksum);
}

std::optional<Checksum> parse_checksum(std::string_view text) {
  Checksum checksum = 0;
  std::from_chars(text.data(), text.data() + text.size(), checksum, 16);
  return format_checksum(checksum) == text ? std::optional(checksum) : std::nullopt;
}

void reset_checksum(sqlite::Database& database, const Table& table) {
  Checksum sum = 0;
  if (database.has_table(table.name)) {
    auto rows = database.prepare(fmt::format("SELECT {} FROM {}", table.all_columns(), table.name));
    while (rows.step()) sum += hash_row(rows);
  }
  database.prepare("REPLACE INTO checksums (name, value) VALUES (?,?)").run(table.name, format_checksum(sum));
}

}  // namespace ks::store
