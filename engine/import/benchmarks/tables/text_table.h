// A table found in text: its columns, its rows as cells, and what stood above it.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/surroundings.h"

namespace ks::benchmarks {

struct Heading {
  explicit Heading(std::string_view cell);

  /// Whether it ends in {ct} or {io}, as CCCL marks its axes.
  bool is_marked_as_axis() const { return canonical_axis_name(text) != text; }

  std::string text;
  /// In lower case with no unit, blanks or punctuation: "GPU Time (sec)" has "gputime".
  std::string key;
  /// What stands in brackets at the end, in lower case: "sec".
  std::string unit;
  /// Where only its place says which measurement of a row it belongs to.
  std::string series;
};

using ColumnIndex = std::optional<std::size_t>;

struct Header {
  std::vector<Heading> columns;

  /// The first column with one of these keys.
  ColumnIndex find(std::initializer_list<std::string_view> keys) const;
  bool has(std::string_view key) const { return find({key}).has_value(); }
  std::size_t size() const { return columns.size(); }
  const Heading& operator[](std::size_t column) const { return columns[column]; }
};

struct Row {
  LineNumber line = 0;
  std::vector<std::string> cells;
  /// The input ends in this row's last cell, with nothing to show that the cell is whole.
  bool may_be_cut = false;

  /// Empty for a column that the table or the row lacks.
  std::string_view operator[](ColumnIndex column) const;
};

using RowRefs = std::span<const Row* const>;

template <class Test>
bool any_cell(RowRefs rows, std::size_t column, const Test& test) {
  return std::ranges::any_of(rows, [&](const Row* row) { return test((*row)[column]); });
}

struct TextTable {
  Caption caption;
  LineNumber line = 0;
  char separator = ',';
  Header header;
  /// The line before the header, where mixbench names its groups of columns.
  std::string_view line_above;
  /// A unit that the text near the table gives for its figures.
  std::string stated_unit;
  std::vector<Row> rows;

  /// Throws BadRow unless the row has a cell for each column.
  void check_width(const Row& row) const;
};

}  // namespace ks::benchmarks
