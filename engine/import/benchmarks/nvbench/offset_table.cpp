// Wide tables with one column of times for each offset type, and often a ratio beside each.
#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/benchmarks/nvbench/nvbench.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/tables/configuration_columns.h"

namespace ks::benchmarks {
namespace {

/// "U32" for a column named "u32" or "u32 time"; otherwise empty.
std::string offset_type_of(const Heading& heading) {
  for (const std::string type : {"i32", "u32", "i64", "u64"}) {
    if (heading.key == type || heading.key == type + "time") return to_upper(type);
  }
  return {};
}

bool is_ratio(const Heading& heading) {
  return heading.key.find('/') != std::string::npos || heading.key.find('%') != std::string::npos ||
         heading.unit == "%";
}

bool is_type_axis(const Heading& heading) {
  return heading.key.ends_with("{ct}");
}

/// The columns of an offset-type table, sorted by what they hold.
struct OffsetColumns {
  OffsetColumns(const TextTable& table, Collector& results) {
    const Header& header = table.header;
    std::vector<std::size_t> candidates;
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (!offset_type_of(header[column]).empty()) {
        times.push_back(column);
      } else if (!header[column].key.empty() && !is_ratio(header[column])) {
        candidates.push_back(column);
      }
    }
    rest = sort_out_remarks(table, table.whole_rows(), candidates, times.front(), results);
    const auto is_type = [&](std::size_t column) { return is_type_axis(header[column]); };
    std::ranges::copy_if(rest.axes, std::back_inserter(types.axes), is_type);
    std::erase_if(rest.axes, is_type);
  }

  std::vector<std::size_t> times;
  /// OffsetT goes between these two, where nvbench prints it.
  ConfigurationColumns types;
  ConfigurationColumns rest;
};

/// CUB's algorithms are called "device_select_if" in prose, and "select_if" as workloads.
std::string algorithm_name(const Caption& caption) {
  if (caption.heading.empty()) return caption.program.empty() ? "results" : caption.program;
  const bool has_prefix = caption.heading.size() > 7 && to_lower(caption.heading).starts_with("device_");
  return caption.heading.substr(has_prefix ? 7 : 0);
}

void read_offset_row(const TextTable& table, const OffsetColumns& columns, const Row& row,
                     Collector& results) {
  if (std::ranges::all_of(columns.times, [&](std::size_t column) { return row[column].empty(); })) {
    throw BadRow("row has no times");
  }
  table.check_width(row);
  for (const std::size_t column : columns.times) {
    results.read_row(row.line, [&] {
      Measurement measurement{.benchmark = algorithm_name(table.caption), .device = table.caption.device};
      measurement.axes = columns.types.read_axes(table.header, row);
      measurement.axes.set("OffsetT", offset_type_of(table.header[column]));
      for (const AxisValue& axis : columns.rest.read_axes(table.header, row)) {
        measurement.axes.set(axis.name, axis.value);
      }
      columns.rest.add_remarks(table.header, row, measurement);
      measurement.time_s = table.time_in(row, column, 1e-6, results);
      results.add(row.line, std::move(measurement));
    });
  }
}

}  // namespace

bool is_offset_header(const Header& header) {
  const auto is_time = [](const Heading& heading) { return !offset_type_of(heading).empty(); };
  if (std::ranges::count_if(header.columns, is_time) < 2) return false;
  // A data row may name two types as well, and a sentence may list all four.
  if (std::ranges::any_of(header.columns,
                          [](const Heading& heading) { return parse_quantity(heading.text).has_value(); })) {
    return false;
  }
  const auto is_size = [](const Heading& heading) {
    return heading.key.ends_with("{io}") || heading.key == "elements" || heading.key == "items";
  };
  return std::ranges::any_of(header.columns, is_type_axis) || std::ranges::any_of(header.columns, is_size);
}

void read_offset_table(const TextTable& table, Collector& results) {
  results.recognise("nvbench-table");
  const OffsetColumns columns(table, results);
  for (const Row& row : table.rows) {
    results.read_row(row.line, [&] { read_offset_row(table, columns, row, results); });
  }
}

}  // namespace ks::benchmarks
