#include "engine/sqlite/connection.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <ctime>
#include <system_error>

#include "engine/base/error.h"
#include "engine/sqlite/database.h"

namespace ks::sqlite {
namespace {

constexpr int instructions_per_check = 2000;
// A scan through several joined views takes about 2 instructions for each byte of the file.
constexpr std::int64_t instructions_per_byte = 200;
constexpr std::int64_t instructions_for_any_file = 20'000'000;
constexpr std::uint64_t longest_value = 256U << 20U;

std::chrono::nanoseconds thread_processor_time() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

/// Counts time as well as instructions, since one instruction can build a huge string.
int should_interrupt(void* context) {
  auto& connection = *static_cast<Connection*>(context);
  return static_cast<int>(connection.stop.stop_requested() || --connection.checks_left < 0 ||
                          thread_processor_time() > connection.processor_deadline);
}

int authorize_reading(void*, int action, const char*, const char*, const char*, const char*) {
  return action == SQLITE_RECURSIVE || action == SQLITE_ATTACH ? SQLITE_DENY : SQLITE_OK;
}

std::string describe_system_failure(sqlite3* handle) {
  int cause = sqlite3_system_errno(handle);
  // SQLite 3.40 does not note why a write failed in the middle of a statement.
  if (cause == 0 && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG || errno == EIO)) cause = errno;
  return cause == 0 ? sqlite3_errmsg(handle) : std::generic_category().message(cause);
}

std::string describe_failure(sqlite3* handle, int status) {
  switch (status & 0xff) {
    case SQLITE_INTERRUPT: return "its views take far more work to read than a file of this size should";
    case SQLITE_AUTH: return "it holds a recursive view, which is not read";
    case SQLITE_FULL: return "the disk is full";
    case SQLITE_BUSY: return "another program has locked it";
    case SQLITE_CORRUPT: return "the database is damaged or cut off";
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR: return describe_system_failure(handle);
    default: return sqlite3_errmsg(handle);
  }
}

bool lies_in_content(int status) {
  const int primary = status & 0xff;
  return primary == SQLITE_ERROR || primary == SQLITE_CORRUPT || primary == SQLITE_NOTADB ||
         primary == SQLITE_TOOBIG;
}

}  // namespace

Connection::Connection(const std::string& location, int flags, std::string shown_name)
    : name(std::move(shown_name)), is_writer((flags & SQLITE_OPEN_CREATE) != 0) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(location.c_str(), &opened, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  handle.reset(opened);
  check(status);
  sqlite3_busy_timeout(opened, 5000);
}

void Connection::restrict_to_safe_reading(std::stop_token token) {
  sqlite3* database = handle.get();
  // The schema stays "trusted", or SQLite 3.40 would refuse json_extract in views. That is safe because
  // no function with side effects is registered.
  check(sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr));
  for (const int feature : {SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION,
                            SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER}) {
    check(sqlite3_db_config(database, feature, 0, nullptr));
  }
  std::array<const char*, 3> kept_modules{"json_each", "json_tree", nullptr};
  check(sqlite3_drop_modules(database, kept_modules.data()));
  check(sqlite3_set_authorizer(database, authorize_reading, nullptr));
  sqlite3_limit(database, SQLITE_LIMIT_LENGTH, static_cast<int>(std::min(size + 65536, longest_value)));
  sqlite3_limit(database, SQLITE_LIMIT_EXPR_DEPTH, 200);
  sqlite3_limit(database, SQLITE_LIMIT_VDBE_OP, 250'000);

  const auto signed_size = static_cast<std::int64_t>(size);
  stop = std::move(token);
  checks_left = (instructions_for_any_file + instructions_per_byte * signed_size) / instructions_per_check;
  processor_deadline =
      thread_processor_time() + std::chrono::seconds(5) + std::chrono::microseconds(5 * signed_size);
  sqlite3_progress_handler(database, instructions_per_check, should_interrupt, this);
  check(sqlite3_exec(database, "PRAGMA query_only = 1; PRAGMA cell_size_check = 1; BEGIN", nullptr, nullptr,
                     nullptr));
}

void Connection::check(int status) const {
  if (status == SQLITE_OK) return;
  if (stop.stop_requested()) throw Cancelled();
  const std::string reason = describe_failure(handle.get(), status);
  const std::string where = fmt::format("{}{}: ", is_writer ? "cannot write " : "", name);
  if (lies_in_content(status)) throw ContentError(where, reason);
  throw Error(ErrorKind::bad_input, where + reason);
}

}  // namespace ks::sqlite
