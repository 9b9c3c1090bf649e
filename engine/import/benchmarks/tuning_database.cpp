// cccl_meta_bench.db, which has a table of results for each benchmark.
#include <algorithm>

#include "engine/import/benchmarks/benchmarks.h"
#include "engine/import/benchmarks/columns/table_reader.h"
#include "engine/sqlite/database.h"

namespace ks {

std::optional<Dataset> read_tuning_database(const sqlite::Database& database, const std::string& name) {
  using namespace benchmarks;
  if (!database.has_table("subbenches")) return std::nullopt;
  const LoadOptions options;
  Collector results(name, {}, options);
  for (const std::string& benchmark : database.tables()) {
    TextTable table{.caption = {.heading = benchmark}};
    for (const std::string& column : database.columns(benchmark)) table.header.columns.emplace_back(column);
    const Tool& tool = find_tool(table.header);
    if (tool.format != "cccl-tuning") continue;
    for (auto rows = database.prepare("SELECT * FROM " + sqlite::quote_identifier(benchmark)); rows.step();) {
      Row& row = table.rows.emplace_back();
      for (int column = 0; column < rows.column_count(); ++column)
        row.cells.emplace_back(table.header[column].key == "samples" ? "" : rows.text(column));
    }
    // The versions are axes only in a database that several have written to.
    for (const char* key : {"ctk", "cccl"}) {
      const auto column = table.header.find({key});
      const auto is_same = [&](const Row& row) { return row[column] == table.rows[0][column]; };
      if (!column || table.rows.empty() || !std::ranges::all_of(table.rows, is_same)) continue;
      results.add_fact(key, table.rows[0][column]);
      table.header.columns[*column].key.clear();
    }
    read_table(std::move(table), tool, results);
    results.end_table();
  }
  return results.is_recognised() ? std::optional(results.finish()) : std::nullopt;
}

}  // namespace ks
