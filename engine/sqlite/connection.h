// What a Database shares with its statements: the handle, the limits on work, and the wording of errors.
#pragma once

#include <sqlite3.h>

#include <chrono>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>

namespace ks::sqlite {

struct Connection {
  Connection(const std::string& location, int flags, std::string shown_name);

  /// Sets the limits that Database::open_untrusted promises, from `size`.
  void restrict_to_safe_reading(std::stop_token token);
  /// Throws unless `status` is SQLITE_OK.
  void check(int status) const;

  std::string name;
  std::uint64_t size = 0;
  bool is_writer = false;
  /// The content of a database in memory. Declared before the handle, so that it is freed after it.
  std::string bytes;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle{nullptr, sqlite3_close_v2};

  std::stop_token stop;
  std::int64_t checks_left = 0;
  std::chrono::nanoseconds processor_deadline{};
};

}  // namespace ks::sqlite
