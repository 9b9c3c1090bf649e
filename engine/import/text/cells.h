// Splitting one row of a delimited table into cells, as spreadsheets and profilers write them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// Cells are trimmed and unquoted, and a doubled quote inside quotes is one quote. A quote in the
/// middle of a cell is plain text. With ' ' as the separator, a run of blanks separates once.
std::vector<std::string> split_cells(std::string_view row, char separator);

/// The first of comma, tab, semicolon, bar and space for which `is_header` accepts the row's cells.
std::optional<char> find_separator(std::string_view row,
                                   const std::function<bool(const std::vector<std::string>&)>& is_header);

}  // namespace ks
