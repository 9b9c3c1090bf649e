// The one reader of profilers' databases. A format says in SQL where each part of a record is.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "engine/import/traces/trace_builder.h"
#include "engine/sqlite/database.h"

namespace ks {

/// Expressions over the rows of `table`, which is also called `t`. Columns vary by version, so {name} stands
/// for that column, or for NULL where the table lacks it.
struct SqlRecords {
  std::string table;
  /// Gives the name of an Activity, 'call', or the type of one of HIP's operations.
  std::string kind;
  std::string name;
  std::string device;  ///< For a range or a call, the host.
  std::string queue;   ///< For a range or a call, the thread.
  /// Above 0 where known, and unique within the database.
  std::string correlation = "NULL";
  std::string times = "{start}, {end}";
  /// The grid's three extents, the block's three, registers and shared bytes.
  std::string launch = "NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL";
  bool has_grid_in_threads = false;
  std::string bytes = "NULL";
  /// Joins and conditions.
  std::string rest;
};

class SqlTrace {
 public:
  using Visit = std::function<void(const sqlite::Statement&)>;

  SqlTrace(const sqlite::Database& database, const Input& input, const TraceOptions& options)
      : database_(database), input_(input), builder_(input, options) {}

  /// Adds the records, if their table exists, and returns how many rows it had.
  std::size_t read(const SqlRecords& records);
  /// Visits each row of SELECT `columns` FROM `table` t `rest`. Damage ends the scan with a warning, and
  /// keeps the rows before it.
  void select(const std::string& table, std::string_view columns, std::string_view rest, const Visit& visit);

  /// An expression for `column` in the row of `table` whose `id` is `key`; NULL where there is no such
  /// column. Only that row is read, so the table may hold secrets beside it.
  std::string look_up(const std::string& table, std::string_view column, std::string_view key,
                      std::string_view id = "id") const;
  bool has_column(const std::string& table, std::string_view column) const;

  const sqlite::Database& database() const { return database_; }
  const Input& input() const { return input_; }
  TraceBuilder& builder() { return builder_; }

 private:
  void add(const sqlite::Statement& row, bool has_grid_in_threads);

  const sqlite::Database& database_;
  const Input& input_;
  TraceBuilder builder_;
  TraceBatch batch_;
  std::uint64_t rows_ = 0;
};

/// Text as an SQL literal, which may stand in the expressions above.
std::string sql_text(std::string_view text);

}  // namespace ks
