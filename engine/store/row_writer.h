// Inserts and deletes rows, and keeps the tables' checksums in step. All writing goes through it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/store/checksum.h"

namespace ks::store {

/// A condition is SQL with a ? for each key. After a rollback, make a new writer.
class RowWriter {
 public:
  explicit RowWriter(sqlite::Database& database) : database_(database) {}

  const sqlite::Database& database() const { return database_; }

  /// Takes a value for each of the table's columns, of that column's type.
  template <class... Values>
  void insert(const Table& table, const Values&... values) {
    inserter(table, sizeof...(values)).run(values...);
    RowHash hash;
    (hash.add(values), ...);
    changes_[&table] += hash.value();
  }

  template <class... Keys>
  void erase(const Table& table, std::string_view condition, const Keys&... keys) {
    sqlite::Statement& rows = statement("SELECT " + table.all_columns(), table, condition).bind(keys...);
    while (rows.step()) changes_[&table] -= hash_row(rows);
    statement("DELETE", table, condition).run(keys...);
  }

  /// `aggregate` is such as "max(id)". Gives 0 for NULL.
  template <class... Keys>
  std::size_t query(std::string_view aggregate, const Table& table, std::string_view condition,
                    const Keys&... keys) {
    sqlite::Statement& rows = statement(std::string("SELECT ") += aggregate, table, condition).bind(keys...);
    std::int64_t result = 0;
    while (rows.step()) result = rows.integer(0);
    return static_cast<std::size_t>(result);
  }

  std::size_t next_id(const Table& table) { return query("max(id)", table, "1") + 1; }

  /// Call it before each commit.
  void save_checksums();

 private:
  sqlite::Statement& inserter(const Table& table, std::size_t column_count);
  sqlite::Statement& statement(std::string_view verb, const Table& table, std::string_view condition);
  sqlite::Statement& prepared(const std::string& sql);

  sqlite::Database& database_;
  std::map<const Table*, sqlite::Statement> inserters_;
  std::map<std::string, sqlite::Statement> statements_;
  /// What to add to each checksum.
  std::map<const Table*, Checksum> changes_;
};

}  // namespace ks::store
