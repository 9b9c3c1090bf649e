#include "engine/import/benchmarks/tables/number_style.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/text/characters.h"
#include "engine/import/text/numbers.h"

namespace ks::benchmarks {
namespace {

/// The digits and marks that a cell starts with, where any mark is among them.
std::string_view marked_number(std::string_view cell) {
  const std::string_view number = cell.substr(0, cell.find_first_not_of("+-0123456789.,"));
  const bool is_marked = number.find_first_of(".,") != std::string_view::npos && is_digit(number.back());
  return is_marked ? number : std::string_view();
}

/// Spreadsheets leave "1.5e-05" as text whatever their locale, and never group its digits.
bool has_exponent(std::string_view cell, std::string_view number) {
  const std::string_view rest = cell.substr(number.size());
  return rest.size() > 1 && (rest[0] == 'e' || rest[0] == 'E') && parse_integer(rest.substr(1));
}

/// "1 048 576" and "1 234,5 us", as France and Switzerland group digits.
void remove_group_spaces(std::string& cell) {
  const auto digits_from = [&](std::size_t at) {
    return std::min(cell.find_first_not_of("0123456789", at), cell.size()) - at;
  };
  std::size_t end = digits_from(0);
  if (end == 0 || end > 3) return;
  while (end < cell.size() && (cell[end] == ' ' || cell[end] == '\'') && digits_from(end + 1) == 3) {
    cell.erase(end, 1);
    end += 3;
  }
}

/// True for "1,234" and "1.234".
bool reads_both_ways(std::string_view number) {
  std::string with_comma(number);
  std::ranges::replace(with_comma, '.', ',');
  return has_ambiguous_comma(with_comma);
}

/// The decimal mark that only this number's spelling allows, or 0.
char evident_decimal_mark(std::string_view number) {
  if (number.empty() || reads_both_ways(number)) return 0;
  const std::string plain = with_decimal_point(number);
  if (!parse_real(plain)) return 0;
  const char last = number[number.find_last_of(".,")];
  if (plain.find('.') != std::string::npos) return last;
  return last == ',' ? '.' : ',';
}

char find_decimal_mark(const TextTable& table, Collector& results) {
  std::size_t points = 0;
  std::size_t commas = 0;
  const Row* doubtful_row = nullptr;
  std::string_view doubtful;
  for (const Row& row : table.rows) {
    for (const std::string& cell : row.cells) {
      const std::string_view number = marked_number(cell);
      if (has_exponent(cell, number)) continue;
      const char mark = evident_decimal_mark(number);
      points += mark == '.' ? 1 : 0;
      commas += mark == ',' ? 1 : 0;
      if (doubtful_row == nullptr && has_ambiguous_comma(number)) {
        doubtful_row = &row;
        doubtful = number;
      }
    }
  }
  if (points + commas > 0 || doubtful_row == nullptr) return commas > points ? ',' : '.';
  results.warn(doubtful_row->line,
               fmt::format("the comma in {} could mark decimals or thousands; read as {}. If that is wrong, "
                           "save the table without digit groups",
                           doubtful, with_decimal_point(doubtful)));
  return ',';
}

/// A column such as "128,128", "256,256" holds pairs. nvbench prints those, and never groups digits.
std::vector<bool> find_columns_of_pairs(const TextTable& table) {
  std::vector<bool> holds_pairs(table.header.size(), table.separator == '|');
  for (const Row& row : table.rows) {
    for (std::size_t column = 0; column < holds_pairs.size(); ++column) {
      const std::string_view cell = row[column];
      const bool is_pair = cell.find(',') != std::string_view::npos && marked_number(cell) == cell;
      if (!is_pair || cell.find('.') != std::string_view::npos) holds_pairs[column] = false;
    }
  }
  return holds_pairs;
}

void respell_number(std::string& cell, char decimal_mark) {
  const std::string_view number = marked_number(cell);
  if (number.empty()) return;
  const char group_mark = decimal_mark == '.' ? ',' : '.';
  std::string plain(number);
  if (reads_both_ways(number) && !has_exponent(cell, number)) std::erase(plain, group_mark);
  cell.replace(0, number.size(), with_decimal_point(plain));
}

}  // namespace

void settle_number_style(TextTable& table, Collector& results) {
  for (Row& row : table.rows) std::ranges::for_each(row.cells, remove_group_spaces);
  const auto has_comma = [](const Row& row) {
    return std::ranges::any_of(row.cells,
                               [](const std::string& cell) { return cell.find(',') != std::string::npos; });
  };
  if (std::ranges::none_of(table.rows, has_comma)) return;
  const char decimal_mark = find_decimal_mark(table, results);
  const std::vector<bool> holds_pairs = find_columns_of_pairs(table);
  for (Row& row : table.rows) {
    for (std::size_t column = 0; column < std::min(row.cells.size(), holds_pairs.size()); ++column) {
      if (decimal_mark == '.' && holds_pairs[column]) continue;
      std::string& cell = row.cells[column];
      if (decimal_mark == '.' && has_ambiguous_comma(marked_number(cell))) {
        results.tally(row.line, "a comma was read as marking thousands, as other numbers have decimal points",
                      cell);
      }
      respell_number(cell, decimal_mark);
    }
  }
}

}  // namespace ks::benchmarks
