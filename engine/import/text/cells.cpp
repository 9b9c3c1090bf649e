#include "engine/import/text/cells.h"

#include <algorithm>

#include "engine/base/text.h"

namespace ks {
namespace {

/// Moves the quoted text at the start of `rest` into `cell`. An unclosed quote takes the whole rest.
void take_quoted_cell(std::string_view& rest, std::string& cell) {
  rest.remove_prefix(1);
  while (true) {
    const auto quote = rest.find('"');
    cell += rest.substr(0, quote);
    rest.remove_prefix(quote == std::string_view::npos ? rest.size() : quote + 1);
    if (!rest.starts_with('"')) return;
    cell += '"';
    rest.remove_prefix(1);
  }
}

}  // namespace

std::vector<std::string> split_cells(std::string_view row, char separator) {
  const std::string_view separators = separator == ' ' ? " \t" : std::string_view(&separator, 1);
  const std::string_view padding = separator == '\t' ? " " : " \t";
  if (separator == ' ') row = trim(row);

  std::vector<std::string> cells;
  while (true) {
    row.remove_prefix(std::min(row.find_first_not_of(padding), row.size()));
    std::string& cell = cells.emplace_back();
    if (row.starts_with('"')) take_quoted_cell(row, cell);
    const auto end = row.find_first_of(separators);
    cell += trim(row.substr(0, end));
    if (end == std::string_view::npos) return cells;
    row.remove_prefix(end + 1);
  }
}

std::optional<char> find_separator(std::string_view row,
                                   const std::function<bool(const std::vector<std::string>&)>& is_header) {
  for (const char separator : {',', '\t', ';', '|', ' '}) {
    if (row.find(separator) != std::string_view::npos && is_header(split_cells(row, separator))) {
      return separator;
    }
  }
  return std::nullopt;
}

}  // namespace ks
