#include "engine/import/benchmarks/tables/configuration_columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

ColumnIndex find_benchmark_column(const Header& header) {
  return header.find({"benchmark", "function"});
}

bool is_named_as_remark(const Heading& heading) {
  constexpr std::array<std::string_view, 6> names{"note",        "comment",    "remark",
                                                  "description", "annotation", "observation"};
  const std::string_view key = heading.key;
  return std::ranges::find(names, key.substr(0, key.size() - (key.ends_with('s') ? 1 : 0))) != names.end();
}

/// Words, or a computed figure such as "1.05x". Sizes, "I32" and "f32_r" are neither.
bool could_be_remark(std::string_view cell) {
  if (parse_quantity(cell) && cell.find_first_of(".%") != std::string_view::npos) return true;
  const auto are_letters = [](char a, char b) { return is_letter(a) && is_letter(b); };
  return std::ranges::adjacent_find(cell, are_letters) != cell.end();
}

bool is_sentence(std::string_view cell) {
  return cell.find('<') == std::string_view::npos && split_words(cell).size() > 3;
}

/// Every row of a benchmark has a value for each of its axes.
bool has_gaps(const Header& header, RowRefs rows, std::size_t column) {
  const ColumnIndex benchmark = find_benchmark_column(header);
  std::map<std::string_view, bool> first_is_empty;
  return std::ranges::any_of(rows, [&](const Row* row) {
    const bool is_empty = (*row)[column].empty();
    return first_is_empty.try_emplace((*row)[benchmark], is_empty).first->second != is_empty;
  });
}

bool looks_like_remarks(const TextTable& table, RowRefs rows, std::size_t column, bool is_appended) {
  const Heading& heading = table.header[column];
  if (heading.is_marked_as_axis() || !table.caption.logged_axes.empty()) return false;
  if (is_named_as_remark(heading)) return is_ever_filled(rows, column);
  if (!any_cell(rows, column, could_be_remark)) return false;
  // nvbench's CSV appends the axes of later benchmarks, and those are empty in the first row.
  if (is_appended && !table.rows.front()[column].empty()) return true;
  return has_gaps(table.header, rows, column) || any_cell(rows, column, is_sentence);
}

}  // namespace

Axes ConfigurationColumns::read_axes(const Header& header, const Row& row) const {
  Axes values;
  for (const std::size_t column : axes) {
    if (!row[column].empty()) values.set(canonical_axis_name(header[column].text), axis_value(row[column]));
  }
  return values;
}

void ConfigurationColumns::add_remarks(const Header& header, const Row& row, Measurement& into) const {
  for (const std::size_t column : remarks) {
    if (row[column].empty()) continue;
    into.note += fmt::format("{}{}: {}", into.note.empty() ? "" : "; ", header[column].text, row[column]);
  }
}

ConfigurationColumns sort_out_remarks(const TextTable& table, RowRefs rows,
                                      const std::vector<std::size_t>& candidates, std::size_t time_column,
                                      Collector& results) {
  ConfigurationColumns columns;
  std::vector<std::size_t> doubted;
  for (const std::size_t column : candidates) {
    // Tools print axes before results. Where no axis comes first, someone has reordered the columns.
    const bool is_appended = candidates.front() < time_column && column > time_column;
    (looks_like_remarks(table, rows, column, is_appended) ? doubted : columns.axes).push_back(column);
  }
  if (doubted.empty()) return columns;

  // Where either of two columns would tell the rows apart, the one called "Notes" is not the axis.
  std::ranges::stable_sort(doubted, {}, [&](std::size_t i) { return is_named_as_remark(table.header[i]); });
  std::size_t distinct = count_configurations(table.header, rows, columns.axes);
  for (const std::size_t column : doubted) {
    const std::string& name = table.header[column].text;
    columns.axes.push_back(column);
    const std::size_t with_it =
        distinct == rows.size() ? distinct : count_configurations(table.header, rows, columns.axes);
    if (std::exchange(distinct, with_it) < with_it) {
      results.tally(table.line,
                    "a column looks like remarks, but is an axis because some rows differ in nothing else",
                    name);
    } else {
      columns.axes.pop_back();
      columns.remarks.push_back(column);
      results.tally(table.line, "a column was kept as remarks, not as an axis", name);
    }
  }
  std::ranges::sort(columns.axes);
  return columns;
}

std::size_t count_configurations(const Header& header, RowRefs rows, std::vector<std::size_t> columns) {
  if (const auto benchmark = find_benchmark_column(header)) columns.push_back(*benchmark);
  // Elsewhere than in nvbench's CSV, "Device" is a column like any other.
  const auto device = header.find({"device"});
  if (device && header.find({"skipped", "devicename"})) columns.push_back(*device);
  std::set<std::string> keys;
  for (const Row* row : rows) {
    std::string key;
    for (const std::size_t column : columns) key.append((*row)[column]).append("\n");
    keys.insert(std::move(key));
  }
  return keys.size();
}

}  // namespace ks::benchmarks
