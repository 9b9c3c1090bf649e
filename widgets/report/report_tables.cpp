#include "widgets/report/report_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "engine/base/units.h"

namespace ks {

Table first_rows(const Table& table, std::size_t most_rows) {
  const auto rows = std::span(table.rows).first(std::min(table.rows.size(), most_rows));
  Table part{table.title, {}, std::vector<std::vector<Cell>>(rows.size())};
  if (rows.size() < table.rows.size()) {
    part.title +=
        fmt::format(" (the first {} of {} rows)", format_count(rows.size()), format_count(table.rows.size()));
  }
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const auto is_filled = [&](const auto& row) { return column < row.size() && !row[column].text.empty(); };
    if (std::ranges::none_of(rows, is_filled)) continue;
    part.columns.push_back(table.columns[column]);
    for (std::size_t i = 0; i < rows.size(); ++i)
      part.rows[i].push_back(is_filled(rows[i]) ? rows[i][column] : Cell());
  }
  return part;
}

bool merge_same_rows(Table& earlier, const Table& later) {
  if (earlier.title != later.title || earlier.rows.size() != later.rows.size()) return false;
  std::vector<std::size_t> added;
  for (std::size_t column = 0; column < later.columns.size(); ++column) {
    const auto same_name = std::ranges::find(earlier.columns, later.columns[column].name, &Column::name);
    const auto agree = [&](const auto& a, const auto& b) {
      return a.at(same_name - earlier.columns.begin()).text == b.at(column).text;
    };
    if (same_name == earlier.columns.end()) {
      added.push_back(column);
    } else if (!std::ranges::equal(earlier.rows, later.rows, agree)) {
      return false;
    }
  }
  if (2 * added.size() >= later.columns.size()) return false;
  for (const std::size_t column : added) {
    earlier.columns.push_back(later.columns[column]);
    for (std::size_t row = 0; row < later.rows.size(); ++row)
      earlier.rows[row].push_back(later.rows[row].at(column));
  }
  return true;
}

}  // namespace ks
