#include "engine/sqlite/connection.h"
#include "engine/sqlite/database.h"

namespace ks::sqlite {
namespace {

/// SQLite takes a null pointer for NULL, even with a length of 0.
const char* never_null(std::string_view text) {
  return text.empty() ? "" : text.data();
}

}  // namespace

Statement::Statement(Connection& connection, std::string_view sql)
    : connection_(&connection), handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt* prepared = nullptr;
  connection.check(sqlite3_prepare_v2(connection.handle.get(), sql.data(), static_cast<int>(sql.size()),
                                      &prepared, nullptr));
  handle_.reset(prepared);
}

bool Statement::step() {
  const int status = sqlite3_step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) connection_->check(status);
  return status == SQLITE_ROW;
}

int Statement::column_count() const {
  return sqlite3_column_count(handle_.get());
}

bool Statement::is_null(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_NULL;
}

bool Statement::is_integer(int column) const {
  return sqlite3_column_type(handle_.get(), column) == SQLITE_INTEGER;
}

bool Statement::is_number(int column) const {
  return is_integer(column) || sqlite3_column_type(handle_.get(), column) == SQLITE_FLOAT;
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

double Statement::real(int column) const {
  return sqlite3_column_double(handle_.get(), column);
}

std::string_view Statement::text(int column) const {
  const auto* first = reinterpret_cast<const char*>(sqlite3_column_text(handle_.get(), column));
  if (first == nullptr) return {};
  return {first, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

std::string_view Statement::blob(int column) const {
  const auto* first = static_cast<const char*>(sqlite3_column_blob(handle_.get(), column));
  if (first == nullptr) return {};
  return {first, static_cast<std::size_t>(sqlite3_column_bytes(handle_.get(), column))};
}

std::optional<std::int64_t> Statement::optional_integer(int column) const {
  if (is_null(column)) return std::nullopt;
  return integer(column);
}

std::optional<double> Statement::optional_real(int column) const {
  if (is_null(column)) return std::nullopt;
  return real(column);
}

void Statement::rewind() {
  // The status repeats that of the last step, which has been thrown already.
  sqlite3_reset(handle_.get());
}

void Statement::bind_one(int position, std::nullopt_t) {
  connection_->check(sqlite3_bind_null(handle_.get(), position));
}

void Statement::bind_one(int position, std::int64_t value) {
  connection_->check(sqlite3_bind_int64(handle_.get(), position, value));
}

void Statement::bind_one(int position, double value) {
  connection_->check(sqlite3_bind_double(handle_.get(), position, value));
}

void Statement::bind_one(int position, std::string_view value) {
  connection_->check(sqlite3_bind_text64(handle_.get(), position, never_null(value), value.size(),
                                         SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind_one(int position, Blob value) {
  connection_->check(sqlite3_bind_blob64(handle_.get(), position, never_null(value.bytes), value.bytes.size(),
                                         SQLITE_TRANSIENT));
}

}  // namespace ks::sqlite
