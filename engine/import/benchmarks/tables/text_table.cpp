#include "engine/import/benchmarks/tables/text_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"

namespace ks::benchmarks {

Heading::Heading(std::string_view cell) : text(cell) {
  const auto open = cell.find_last_of("([");
  if (open != std::string_view::npos && open > 0 && (cell.ends_with(')') || cell.ends_with(']'))) {
    unit = to_lower(trim(cell.substr(open + 1, cell.size() - open - 2)));
    cell = cell.substr(0, open);
  }
  key = to_lower(cell);
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '.'; });
}

ColumnIndex Header::find(std::initializer_list<std::string_view> keys) const {
  const auto found = std::ranges::find_first_of(columns, keys, {}, &Heading::key);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

std::string_view Row::operator[](ColumnIndex column) const {
  return column && *column < cells.size() ? std::string_view(cells[*column]) : std::string_view();
}

void TextTable::check_width(const Row& row) const {
  if (row.cells.size() == header.size()) return;
  const bool is_short = row.cells.size() < header.size();
  const char* cause = is_short ? "row is cut off" : "row is too long";
  const char* hint =
      !is_short && separator == ',' ? " (decimal commas need quotes or another separator)" : "";
  throw BadRow(fmt::format("{}: {} under {}{}", cause, count_of(row.cells.size(), "cell"),
                           count_of(header.size(), "column"), hint));
}

}  // namespace ks::benchmarks
