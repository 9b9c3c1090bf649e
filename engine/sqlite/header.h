// The first bytes of a SQLite database, which say what it is without SQLite opening, and perhaps changing,
// it.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ks::sqlite {

inline constexpr std::string_view magic{"SQLite format 3\0", 16};

struct Header {
  static constexpr std::size_t size = 100;
  /// Two bytes, which are 2 in a database that keeps a write-ahead log, and otherwise 1.
  static constexpr std::size_t log_mode_offset = 18;
  /// Four bytes. 0 leaves the length to the file.
  static constexpr std::size_t page_count_offset = 28;

  std::uint64_t page_bytes = 0;
  std::uint64_t page_count = 0;
  bool keeps_log = false;
  std::int64_t user_version = 0;
  std::int64_t application_id = 0;
};

/// Empty unless the bytes begin with a whole header.
std::optional<Header> parse_header(std::string_view bytes);

}  // namespace ks::sqlite
