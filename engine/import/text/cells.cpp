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

/// The length of the escape sequence at the start of `text`. None runs past the end of its line.
std::size_t escape_sequence_length(std::string_view text) {
  const auto skip = [&](std::size_t at, char low, char high) {
    while (at < text.size() && text[at] >= low && text[at] <= high) ++at;
    return at;
  };
  if (text.substr(1).starts_with(']')) {
    const auto end = std::min(text.find_first_of("\a\x1b\n", 1), text.size());
    return text.substr(end).starts_with('\a') ? end + 1 : end;
  }
  const auto last = text.substr(1).starts_with('[') ? skip(2, ' ', '?') : skip(1, ' ', '/');
  return last < text.size() && text[last] >= '0' && text[last] <= '~' ? last + 1 : last;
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

std::string strip_ansi(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (auto at = text.find('\x1b'); at != std::string_view::npos; at = text.find('\x1b')) {
    plain += text.substr(0, at);
    text.remove_prefix(at + escape_sequence_length(text.substr(at)));
  }
  plain += text;
  return plain;
}

}  // namespace ks
