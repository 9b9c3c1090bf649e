// What the database readers share: scans that survive damage, in spite of columns that vary by version.
#pragma once

#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "engine/import/traces/trace_builder.h"
#include "engine/import/traces/vocabulary.h"
#include "engine/sqlite/database.h"

namespace ks {

class TableScan {
 public:
  using Visit = std::function<void(const sqlite::Statement&)>;

  TableScan(const sqlite::Database& database, const Input& input, const TraceOptions& options);

  /// Visits each row of a table, if it exists. A column that it lacks is NULL. Damage ends the scan with
  /// a warning, and keeps the rows before it.
  void each_row(const std::string& table, std::initializer_list<std::string_view> columns,
                const Visit& visit);

  /// Adds a dispatch whose start and end are the first two columns of `row`.
  void add(const sqlite::Statement& row, std::string_view name, LaneId lane, const Launch& launch = {},
           Nanoseconds queued = unknown_time);

  TraceBatch& batch() { return batch_; }
  TraceBuilder& builder() { return builder_; }

 private:
  const sqlite::Database& database_;
  const Input& input_;
  TraceBuilder builder_;
  TraceBatch batch_;
  std::uint64_t rows_ = 0;
};

/// Rows of a table by their "id". Only what is asked for is read, so a table may hold secrets beside it.
class RowLookup {
 public:
  RowLookup(const sqlite::Database& database, const std::string& table,
            std::initializer_list<std::string_view> columns);

  /// Null if there is no such row, or it is damaged. Valid until the next call.
  const sqlite::Statement* find(std::int64_t id);
  /// The first column, remembered. Empty if there is none.
  std::string_view text(std::int64_t id);

 private:
  std::optional<sqlite::Statement> query_;
  std::unordered_map<std::int64_t, std::string> texts_;
};

/// Nothing for NULL or a negative value.
std::optional<std::uint64_t> count_in(const sqlite::Statement& row, int column);
/// Three columns in a row.
Extents extents_in(const sqlite::Statement& row, int first_column);

}  // namespace ks
