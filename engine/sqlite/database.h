// Owners for SQLite's handles. Every failure becomes an Error that names the file.
#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/error.h"

struct sqlite3;
struct sqlite3_stmt;

namespace ks::sqlite {

/// Bytes to bind as a BLOB and not as text.
struct Blob {
  std::string_view bytes;
};

/// A failure that lies in what the file holds, and not in the disk, a lock or the permissions.
class ContentError : public Error {
 public:
  /// The message is `where` and then the reason.
  ContentError(const std::string& where, const std::string& reason)
      : Error(ErrorKind::bad_input, where + reason), reason_offset_(where.size()) {}
  const char* reason() const { return what() + reason_offset_; }

 private:
  std::size_t reason_offset_;
};

struct Connection;

/// Must not outlive its Database. Columns count from 0, and views into them last until the next step().
class Statement {
 public:
  /// Rewinds, and gives the parameters these values in order. An empty optional is NULL.
  template <class... Values>
  Statement& bind(const Values&... values) {
    rewind();
    [[maybe_unused]] int position = 0;
    (bind_one(++position, values), ...);
    return *this;
  }
  /// Binds, and runs to the end.
  template <class... Values>
  void run(const Values&... values) {
    bind(values...);
    while (step()) {
    }
  }
  /// Moves to the next row, if there is one.
  bool step();

  int column_count() const;
  bool is_null(int column) const;
  bool is_integer(int column) const;
  bool is_number(int column) const;
  /// These convert as SQLite does, and give 0 or nothing for NULL.
  std::int64_t integer(int column) const;
  double real(int column) const;
  std::string_view text(int column) const;
  std::string_view blob(int column) const;
  std::optional<std::int64_t> optional_integer(int column) const;
  std::optional<double> optional_real(int column) const;

 private:
  friend class Database;
  Statement(Connection& connection, std::string_view sql);

  void rewind();
  void bind_one(int position, std::nullopt_t);
  void bind_one(int position, std::int64_t value);
  void bind_one(int position, double value);
  void bind_one(int position, std::string_view value);
  void bind_one(int position, Blob value);
  template <std::integral Integer>
  void bind_one(int position, Integer value) {
    bind_one(position, static_cast<std::int64_t>(value));
  }
  template <class Value>
  void bind_one(int position, const std::optional<Value>& value) {
    value ? bind_one(position, *value) : bind_one(position, std::nullopt);
  }

  Connection* connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> handle_;
};

/// For use by one thread at a time.
class Database {
 public:
  /// Opens a file that may be damaged or hostile, and never changes it. Views work, but not recursive
  /// ones or virtual tables, and queries fail once they have done far more work than a file of this
  /// size calls for. They throw Cancelled after `stop`. All of them see the file at one moment.
  static Database open_untrusted(const std::filesystem::path& path, std::stop_token stop = {});
  /// The same for a database in memory, such as one that was decompressed. `name` is for messages.
  static Database open_untrusted_bytes(std::string bytes, std::string name, std::stop_token stop = {});
  /// Creates the file if there is none. `name` is for messages, and defaults to the path.
  static Database open_for_writing(const std::filesystem::path& path, std::string name = {});

  Database(Database&&) noexcept;
  Database& operator=(Database&&) noexcept;
  ~Database();

  const std::string& name() const;
  std::uint64_t size_at_opening() const;

  Statement prepare(std::string_view sql) const;
  /// Runs any number of statements.
  void execute(const std::string& sql);
  /// The first column of the first row; 0 if there is none.
  std::int64_t integer(std::string_view sql) const;
  std::string text(std::string_view sql) const;

  /// These three treat views as tables.
  std::vector<std::string> tables() const;
  bool has_table(std::string_view table) const;
  /// Empty if there is no such table.
  std::vector<std::string> columns(std::string_view table) const;

 private:
  explicit Database(std::unique_ptr<Connection> connection);

  std::unique_ptr<Connection> connection_;
};

/// Rolls back unless it was committed.
class Transaction {
 public:
  explicit Transaction(Database& database);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit();

 private:
  Database* database_;
};

/// Makes a name that came from a file safe to put in SQL.
std::string quote_identifier(std::string_view name);

}  // namespace ks::sqlite
