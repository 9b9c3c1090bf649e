#include "engine/import/benchmarks/tables/header_search.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/base/duration.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/import/benchmarks/columns/meanings.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/tables/arrow_columns.h"
#include "engine/import/text/characters.h"
#include "engine/import/text/numbers.h"

namespace ks::benchmarks {
namespace {

constexpr std::size_t most_table_columns = 512;
constexpr std::size_t rows_looked_at = 8;

bool has_decimal_number(std::string_view text) {
  for (auto dot = text.find('.', 1); dot < text.size() - 1; dot = text.find('.', dot + 1)) {
    if (!is_digit(text[dot - 1]) || !is_digit(text[dot + 1])) continue;
    // "v1.2" and "branch-25.04" are names.
    const auto before = text.find_last_not_of("0123456789-", dot - 1);
    const bool is_version = before != std::string_view::npos && is_letter(text[before]);
    if (!is_version) return true;
  }
  return false;
}

/// Spares nearly every line of prose the comparison with each tool.
bool may_name_figures(std::string_view text) {
  const std::string lower = to_lower(text);
  constexpr std::array marks{"time",  "cmp",   "flops", "/s", "i64",     "u64",     "u32",
                             "batch", "noise", "us",    "ms", "\u00b5s", "latency", "skipped"};
  return std::ranges::any_of(marks, [&](const char* mark) { return lower.find(mark) != std::string::npos; });
}

/// Also with a decimal comma, as the table's style is not yet known.
std::string with_plain_number(const std::string& cell) {
  const auto end = std::min(cell.find_first_not_of("+-0123456789.,"), cell.size());
  return with_decimal_point(std::string_view(cell).substr(0, end)) + cell.substr(end);
}

bool is_figure_cell(const std::string& cell) {
  return parse_figure(with_plain_number(cell)).has_value();
}

/// Spreadsheets and lab scripts put the units in a second row.
void take_units_row(FoundHeader& found, std::string_view below) {
  const auto cells = found.layout.split(below);
  auto headings = found.table.header.columns;
  if (cells.size() != headings.size()) return;
  bool has_unit = false;
  for (std::size_t column = 0; column < cells.size(); ++column) {
    if (cells[column].empty() || is_blank_figure(cells[column])) continue;
    const Heading with_unit(cells[column].find_first_of("([") == 0
                                ? fmt::format("{} {}", headings[column].text, cells[column])
                                : fmt::format("{} ({})", headings[column].text, cells[column]));
    const bool is_unit = parse_time_unit(with_unit.unit) || parse_rate_unit(with_unit.unit);
    if (!is_unit && !is_among(with_unit.unit, "% x")) return;
    has_unit |= is_unit;
    headings[column] = with_unit;
  }
  if (!has_unit) return;
  found.table.header.columns = std::move(headings);
  found.height = 2;
}

/// Takes the rows below, and tells whether they make a table.
bool heads_rows(FoundHeader& found, std::span<const Line> lines,
                const std::function<std::string()>& stated_unit, const LoadOptions& options) {
  TextTable& table = found.table;
  const bool is_underlined = lines[0].is_underlined && table.separator == '|';
  if (!is_underlined && std::ranges::any_of(found.layout.names(), is_figure_cell)) return false;
  bool has_numbers = false;
  for (const Line& line :
       lines.subspan(found.height, std::min(lines.size() - found.height, rows_looked_at))) {
    if (line.text.size() > longest_table_line || (line.is_underlined && is_underlined)) break;
    Row row{line.number, found.layout.split(line.text)};
    // A damaged first row costs only itself.
    if (row.cells.size() != table.header.size() && table.rows.empty() && table.separator != ' ' &&
        may_name_figures(lines[0].text) && line.number <= lines[0].number + 3 && table.header.size() > 2) {
      continue;
    }
    if (row.cells.size() != table.header.size()) break;
    has_numbers |=
        std::ranges::any_of(row.cells, is_figure_cell) || std::ranges::any_of(row.cells, is_arrow_cell);
    if (!has_numbers && !is_underlined) return false;
    std::ranges::transform(row.cells, row.cells.begin(), with_plain_number);
    table.rows.push_back(std::move(row));
  }
  if (!has_numbers) return false;

  table.stated_unit = stated_unit();
  // As in "Size / time (ms) | old | new".
  const auto& corner = table.header[0];
  if (table.stated_unit.empty() && !is_figure_cell(table.rows[0].cells[0]))
    table.stated_unit = find_stated_unit(corner.text);
  const TextTable as_read = with_arrow_columns_split(table);
  const Meanings meanings = find_meanings(as_read, no_tool, options);
  bool names_figure = false;
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    names_figure |=
        is_figure(meanings[column].role) &&
        (meanings[column].rank < 0 || is_figure(read_heading_words(as_read.header[column].text).role));
  }
  found.has_figures = std::ranges::any_of(meanings, is_figure, &Meaning::role);
  found.is_evident = is_underlined || names_figure;
  // Any sentence has spaces, and many have a comma.
  const bool is_aligned = trim(lines[0].text).find("  ") != std::string_view::npos;
  if (table.separator == ' ')
    return names_figure ? is_aligned || table.rows.size() > 1 || !meanings.back().unit.empty()
                        : is_aligned && table.rows.size() > 1;
  return table.separator != ',' || names_figure || table.rows.size() > 1 || lines.size() == 2;
}

}  // namespace

std::optional<FoundHeader> find_header(std::span<const Line> lines,
                                       const std::function<std::string()>& stated_unit, Collector& results) {
  const Line& line = lines[0];
  if (line.text.size() > longest_table_line) return std::nullopt;
  const std::string_view below = lines.size() > 1 ? lines[1].text.substr(0, longest_table_line) : "";
  const bool has_decimals = has_decimal_number(line.text);
  if (has_decimals && !line.is_underlined) return std::nullopt;
  const bool may_be_tools = may_name_figures(line.text);
  const bool may_have_units = may_name_figures(below) && std::ranges::none_of(below, is_digit);
  const bool has_numbers_below =
      line.is_underlined || may_have_units || may_be_tools || std::ranges::any_of(below, is_digit);
  std::optional<FoundHeader> plain;
  for (const char separator : {'|', '\t', ';', ',', ' '}) {
    if (line.text.find(separator) == std::string_view::npos || (plain && separator == ' ')) continue;
    const bool may_be_plain =
        !plain && has_numbers_below &&
        (separator != ' ' || may_be_tools || line.text.find("  ") != std::string_view::npos ||
         !results.options().columns.empty());
    if (!may_be_tools && !may_be_plain) continue;
    FoundHeader found{
        &no_tool, RowLayout(line.text, separator, below), {.line = line.number, .separator = separator}};
    const auto& names = found.layout.names();
    if (names.size() < 2) continue;
    for (const std::string& name : names) found.table.header.columns.emplace_back(name);
    if (may_have_units && separator != ' ') take_units_row(found, below);
    const auto is_number = [](const std::string& name) { return parse_real(name).has_value(); };
    if (may_be_tools && std::ranges::none_of(names, is_number)) found.tool = &find_tool(found.table.header);
    if (names.size() > most_table_columns) {
      const auto names_time = [](const std::string& name) {
        return read_heading_words(name).role == ColumnRole::time;
      };
      if (separator == ' ' || (found.tool == &no_tool && (found.layout.split(below).size() != names.size() ||
                                                          std::ranges::none_of(names, names_time))))
        continue;
      throw Error(ErrorKind::bad_input,
                  fmt::format("{}:{}: the table has {} columns, and the limit is {}", results.name(),
                              line.number, names.size(), most_table_columns));
    }
    if (found.tool != &no_tool) return found;
    if (may_be_plain && heads_rows(found, lines, stated_unit, results.options())) plain = std::move(found);
  }
  return plain;
}

}  // namespace ks::benchmarks
