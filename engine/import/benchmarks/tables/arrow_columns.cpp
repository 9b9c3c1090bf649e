#include "engine/import/benchmarks/tables/arrow_columns.h"

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

struct ArrowCell {
  std::string before;
  std::string after;
  std::string unit;
};

std::optional<ArrowCell> split_at_arrow(std::string_view cell) {
  for (const std::string_view arrow : {"→", "->", "=>"}) {
    const auto at = cell.find(arrow);
    if (at == std::string_view::npos) continue;
    ArrowCell parts{std::string(trim(cell.substr(0, at))), std::string(trim(cell.substr(at + arrow.size())))};
    const auto before = parse_figure(parts.before);
    const auto after = parse_figure(parts.after);
    if (!before || !after) break;
    parts.unit = after->unit;
    if (before->unit.empty() && !parts.unit.empty()) parts.before += " " + parts.unit;
    return parts;
  }
  return std::nullopt;
}

}  // namespace

bool is_arrow_cell(std::string_view cell) {
  return split_at_arrow(cell).has_value();
}

TextTable with_arrow_columns_split(TextTable table) {
  auto& headings = table.header.columns;
  for (std::size_t column = headings.size(); column-- > 0;) {
    const std::string heading = headings[column].text;
    const auto holds_figures = [&](const Row& row) {
      const auto parts = split_at_arrow(row[column]);
      return parts && (parse_time_unit(parts->unit) || parse_rate_unit(parts->unit) ||
                       is_figure(read_heading_words(heading).role));
    };
    if (std::ranges::none_of(table.rows, holds_figures)) continue;
    const auto next = static_cast<std::ptrdiff_t>(column) + 1;
    headings[column] = Heading("Before " + heading);
    headings.emplace(headings.begin() + next, "After " + heading);
    for (Row& row : table.rows) {
      if (column >= row.cells.size()) continue;
      // A lone figure may be either side's, so it stands as Before, where it leaves After missing.
      const ArrowCell parts = split_at_arrow(row.cells[column]).value_or(ArrowCell{row.cells[column]});
      row.cells[column] = parts.before;
      row.cells.insert(row.cells.begin() + next, parts.after);
    }
  }
  return table;
}

}  // namespace ks::benchmarks
