#include "engine/import/benchmarks/mixbench.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

/// The columns of one data type: operations per byte, time, operation rate and bandwidth.
struct TypeColumns {
  std::string type;
  std::size_t time = 0;
  ColumnIndex intensity;
  ColumnIndex operations;
  ColumnIndex bytes;
};

/// The types that the first header row names, from left to right.
std::vector<std::string> types_named_in(std::string_view line) {
  constexpr std::array<std::pair<std::string_view, const char*>, 5> names{{{"packed single", "F32x2"},
                                                                           {"single", "F32"},
                                                                           {"double", "F64"},
                                                                           {"half", "F16x2"},
                                                                           {"integer", "I32"}}};
  const std::string lower = to_lower(line);
  std::vector<std::string> types;
  for (std::string_view rest = lower; !rest.empty();) {
    const auto name =
        std::ranges::find_if(names, [&](const auto& entry) { return rest.starts_with(entry.first); });
    if (name != names.end()) types.emplace_back(name->second);
    rest.remove_prefix(name == names.end() ? 1 : name->first.size());
  }
  return types;
}

/// What the versions of mixbench with that many groups print.
std::vector<std::string> usual_types(std::size_t count) {
  if (count == 3) return {"F32", "F64", "I32"};
  if (count == 4) return {"F32", "F64", "F16x2", "I32"};
  if (count == 5) return {"F32", "F32x2", "F64", "F16x2", "I32"};
  std::vector<std::string> types;
  types.reserve(count);
  for (std::size_t i = 1; i <= count; ++i) types.push_back(fmt::format("type {}", i));
  return types;
}

std::vector<TypeColumns> find_type_columns(const TextTable& table, Collector& results) {
  const Header& header = table.header;
  std::vector<TypeColumns> groups;
  for (std::size_t column = 0; column < header.size(); ++column) {
    const std::string& key = header[column].key;
    if (key == "extime") groups.push_back({.time = column});
    if (groups.empty()) continue;
    if (key == "extime" && column > 0 && header[column - 1].key.ends_with("/byte"))
      groups.back().intensity = column - 1;
    if (key == "gflops" || key == "giops") groups.back().operations = column;
    if (key == "gb/sec") groups.back().bytes = column;
  }
  auto types = types_named_in(table.line_above);
  if (types.size() != groups.size()) {
    types = usual_types(groups.size());
    results.warn(table.line,
                 fmt::format("the row that names the data types is missing; assumed {}", join(types, ", ")));
  }
  for (std::size_t i = 0; i < groups.size(); ++i) groups[i].type = types[i];
  return groups;
}

void read_mixbench_group(const TextTable& table, const Row& row, const TypeColumns& group,
                         Collector& results) {
  const std::string_view time = row[group.time];
  const auto is_undefined = [](std::string_view cell) {
    return contains_ignoring_case(cell, "nan") || contains_ignoring_case(cell, "inf");
  };
  if (parse_real(time) == 0.0 || is_undefined(time) || is_undefined(row[group.bytes])) {
    results.tally(row.line,
                  fmt::format("{} has no time, as on a device without that type; left out", group.type), {},
                  Loss::skipped);
    return;
  }
  Measurement measurement{.benchmark = "mixbench", .device = table.caption.device};
  measurement.axes.set("T", group.type);
  if (const auto iterations = table.header.find({"computeiters"})) {
    measurement.axes.set("N", axis_value(row[iterations]));
  } else {
    measurement.axes.set("Intensity", axis_value(row[group.intensity.value_or(0)]));
  }
  measurement.time_s = table.time_in(row, group.time, 1e-3, results);
  measurement.metrics.set(flop_rate_metric, table.rate_in(row, group.operations, "G", results));
  measurement.metrics.set(bandwidth_metric, table.rate_in(row, group.bytes, "G", results));
  results.add(row.line, std::move(measurement));
}

}  // namespace

bool is_mixbench_header(const Header& header) {
  return header.has("extime") && header.has("gb/sec") && header.find({"gflops", "giops"});
}

void read_mixbench_table(const TextTable& table, Collector& results) {
  results.recognise("mixbench");
  const auto groups = find_type_columns(table, results);
  const auto is_in_order = [](const TypeColumns& group) {
    return group.operations == group.time + 1 && group.bytes == group.time + 2;
  };
  if (!std::ranges::all_of(groups, is_in_order)) {
    results.skip_row(table.line,
                     "the table's columns were reordered, and only their order tells each one's data type");
    return;
  }
  table.read_rows(results, [&](const Row& row) {
    for (const TypeColumns& group : groups) {
      results.read_row(row.line, [&] { read_mixbench_group(table, row, group, results); });
    }
  });
}

}  // namespace ks::benchmarks
