#include "engine/store/row_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <vector>

namespace ks::store {

void RowWriter::save_checksums() {
  for (const auto& [table, change] : std::exchange(changes_, {})) {
    std::optional<Checksum> before;
    sqlite::Statement& rows = prepared("SELECT value FROM checksums WHERE name = ?").bind(table->name);
    while (rows.step()) before = parse_checksum(rows.text(0));
    // One that is turned off or damaged stays so.
    if (!before) continue;
    prepared("UPDATE checksums SET value = ? WHERE name = ?")
        .run(format_checksum(*before + change), table->name);
  }
}

sqlite::Statement& RowWriter::inserter(const Table& table, std::size_t column_count) {
  if (const auto known = inserters_.find(&table); known != inserters_.end()) return known->second;
  const std::string sql = fmt::format("INSERT INTO {} ({}) VALUES ({})", table.name, table.all_columns(),
                                      fmt::join(std::vector(column_count, '?'), ","));
  return inserters_.emplace(&table, database_.prepare(sql)).first->second;
}

sqlite::Statement& RowWriter::statement(std::string_view verb, const Table& table,
                                        std::string_view condition) {
  return prepared(fmt::format("{} FROM {} WHERE {}", verb, table.name, condition));
}

sqlite::Statement& RowWriter::prepared(const std::string& sql) {
  const auto known = statements_.find(sql);
  return (known != statements_.end() ? known : statements_.emplace(sql, database_.prepare(sql)).first)
      ->second;
}

}  // namespace ks::store
