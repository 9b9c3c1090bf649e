#include "engine/import/benchmarks/tables/text_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {

Heading::Heading(std::string_view cell) : text(cell) {
  const auto open = cell.find_last_of("([");
  if (open != std::string_view::npos && open > 0 && (cell.ends_with(')') || cell.ends_with(']'))) {
    unit = to_lower(trim(cell.substr(open + 1, cell.size() - open - 2)));
    cell = cell.substr(0, open);
  }
  // The BLAS benches call their time "us" or "hipblas-us".
  if (const auto last = cell.substr(cell.rfind('-') + 1);
      unit.empty() && last.size() > 1 && parse_time_unit(last)) {
    unit = to_lower(last);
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

std::string_view TextTable::unit_of(ColumnIndex column) const {
  return column ? std::string_view(header[*column].unit) : std::string_view();
}

std::vector<const Row*> TextTable::whole_rows() const {
  std::vector<const Row*> whole;
  for (const Row& row : rows) {
    if (row.cells.size() == header.size()) whole.push_back(&row);
  }
  return whole;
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

std::optional<double> TextTable::rate_in(const Row& row, ColumnIndex column, std::string_view unit,
                                         Collector& results) const {
  const auto rate = parse_rate(row[column], unit);
  if (!rate && column && !row[column].empty()) {
    results.tally(row.line, fmt::format("{} is not a number and was left out", header[*column].text),
                  row[column]);
  }
  return rate;
}

double TextTable::time_in(const Row& row, std::size_t column, double usual_unit_s, Collector& results) const {
  const std::string_view cell = row[column];
  auto time_s = parse_seconds(cell);
  if (const auto number = parse_real(cell)) {
    const auto unit_s = parse_time_unit(header[column].unit);
    time_s = *number * (unit_s ? *unit_s : results.assumed_unit(usual_unit_s));
    if (row.may_be_cut && column + 1 == row.cells.size()) {
      results.warn_of_loss(row.line, "the input ends in this row's time, which may have lost digits");
    }
  }
  return checked_time(time_s, header[column].text, cell);
}

}  // namespace ks::benchmarks
