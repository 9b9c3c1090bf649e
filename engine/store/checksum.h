// A table's checksum is the sum of its rows' hashes, so adding or removing a row costs only that row.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/sqlite/database.h"
#include "engine/store/tables.h"

namespace ks::store {

/// Sums wrap around.
using Checksum = std::uint64_t;

/// What a user who edits a file puts in place of a checksum. No damage turns digits into this.
inline constexpr std::string_view checksum_off = "off";

/// Gives the same for values that are about to be bound as for the row that they become.
class RowHash {
 public:
  void add(std::nullopt_t);
  void add(std::int64_t value);
  void add(double value);
  void add(std::string_view value);
  void add(sqlite::Blob value) { add(value.bytes); }
  template <std::integral Integer>
  void add(Integer value) {
    add(static_cast<std::int64_t>(value));
  }
  template <class Value>
  void add(const std::optional<Value>& value) {
    value ? add(*value) : add(std::nullopt);
  }

  Checksum value() const { return state_; }

 private:
  enum class Type : std::uint8_t { null = 1, integer, real, bytes };

  void mix(Type type, const void* bytes, std::size_t size);

  Checksum state_ = 0;
};

/// Of all columns of the statement's current row.
Checksum hash_row(const sqlite::Statement& row);

/// 16 hexadecimal digits.
std::string format_checksum(Checksum checksum);
std::optional<Checksum> parse_checksum(std::string_view text);

/// Sets the table's checksum to that of the rows that it now holds.
void reset_checksum(sqlite::Database& database, const Table& table);

}  // namespace ks::store
