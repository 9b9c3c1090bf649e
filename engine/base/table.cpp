#include "engine/base/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// The header, then every row, with each text passed through `convert`.
std::vector<std::vector<std::string>> converted_lines(const Table& table,
                                                      std::string (*convert)(std::string_view)) {
  std::vector<std::vector<std::string>> lines(1);
  for (const Column& column : table.columns) lines[0].push_back(convert(column.name));
  for (const auto& row : table.rows) {
    auto& line = lines.emplace_back();
    for (const Cell& cell : row) line.push_back(convert(cell.text));
    line.resize(table.columns.size());
  }
  return lines;
}

}  // namespace

bool Table::is_numeric(std::size_t column) const {
  return std::ranges::any_of(rows,
                             [&](const auto& row) { return column < row.size() && row[column].number; });
}

std::string to_text(const Table& table) {
  auto lines = converted_lines(table, printable);
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::size_t width = 0;
    for (const auto& line : lines) width = std::max(width, length_in_characters(line[column]));
    const bool align_right = table.is_numeric(column);
    for (auto& line : lines) {
      std::string& text = line[column];
      text.insert(align_right ? 0 : text.size(), width - length_in_characters(text), ' ');
    }
  }
  std::string result = table.title.empty() ? "" : printable(table.title) + "\n";
  for (const auto& line : lines) {
    const std::string text = join(line, "  ");
    result += text.substr(0, text.find_last_not_of(' ') + 1) + "\n";
  }
  return result;
}

std::string to_csv(const Table& table) {
  std::vector<std::string> fields;
  for (const auto& [name, unit] : table.columns) {
    fields.push_back(escape_csv(unit.empty() ? name : fmt::format("{} ({})", name, unit)));
  }
  std::string result = join(fields, ",") + "\n";
  for (const auto& row : table.rows) {
    fields.clear();
    for (const Cell& cell : row) {
      const std::string& text = cell.whole_text.empty() ? cell.text : cell.whole_text;
      fields.push_back(cell.number ? fmt::format("{}", *cell.number) : escape_csv(text));
    }
    result += join(fields, ",") + "\n";
  }
  return result;
}

std::string to_markdown(const Table& table) {
  auto lines = converted_lines(table, escape_markdown);
  std::vector<std::string> rule;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    rule.emplace_back(table.is_numeric(column) ? "---:" : "---");
  }
  lines.insert(lines.begin() + 1, rule);
  std::string result;
  for (const auto& line : lines) result += "| " + join(line, " | ") + " |\n";
  return result;
}

}  // namespace ks
