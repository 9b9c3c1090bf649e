// A finished table of results, and its renderings. In each of them a user's text stays text.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ks {

struct Cell {
  Cell() = default;
  Cell(std::string words) : text(std::move(words)) {}
  Cell(const char* words) : text(words) {}
  Cell(double exact, std::string shown) : text(std::move(shown)), number(exact) {}

  std::string text;
  /// CSV holds this in place of the rounded text.
  std::optional<double> number;
  /// CSV holds this, unless it is empty, in place of text that was shortened.
  std::string whole_text;
};

struct Column {
  std::string name;
  /// The unit of the cells' numbers, such as "s". Only CSV shows it, as the texts carry their own.
  std::string unit;
};

struct Table {
  std::string title;
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;

  bool is_numeric(std::size_t column) const;
};

/// Aligned for a terminal, with control characters made harmless.
std::string to_text(const Table& table);
std::string to_csv(const Table& table);
std::string to_markdown(const Table& table);

}  // namespace ks
