#include "engine/analysis/tables/overview.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "engine/analysis/impact/correctness.h"
#include "engine/analysis/kernels/dispatch_summary.h"
#include "engine/analysis/tables/build_listing.h"
#include "engine/analysis/tables/cells.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

struct BenchmarkOverview {
  std::string name;
  std::size_t count = 0;
  std::size_t verified = 0;
  std::vector<double> times_s;
  Interner<std::size_t, std::string, std::string_view> axis_names;
  std::map<std::string, std::set<std::string>> axis_values;
};

Table without_blank_columns(Table table) {
  for (auto column = std::ssize(table.columns) - 1; column >= 0; --column) {
    if (!std::ranges::all_of(table.rows, [&](const auto& row) { return row[column].text.empty(); })) continue;
    table.columns.erase(table.columns.begin() + column);
    for (auto& row : table.rows) row.erase(row.begin() + column);
  }
  return table;
}

/// "T=I8,I16 Elements=2^16..2^28 (7)".
std::string axis_ranges(const BenchmarkOverview& benchmark) {
  constexpr std::size_t most_listed = 4;
  std::vector<std::string> parts;
  for (const std::string& name : benchmark.axis_names.values()) {
    const auto& distinct = benchmark.axis_values.at(name);
    std::vector<std::string> values(distinct.begin(), distinct.end());
    std::ranges::sort(values, axis_value_less);
    for (std::string& value : values) value = display_axis_value(value);
    parts.push_back(values.size() <= most_listed
                        ? fmt::format("{}={}", name, join(values, ","))
                        : fmt::format("{}={}..{} ({})", name, values.front(), values.back(), values.size()));
  }
  return join(parts, "  ");
}

std::vector<BenchmarkOverview> gather_benchmarks(const Dataset& data) {
  Interner<std::size_t, std::string, std::string_view> names;
  std::vector<BenchmarkOverview> benchmarks;
  for (const Measurement& measurement : data.measurements) {
    const std::size_t index = names.intern(measurement.benchmark);
    if (index == benchmarks.size()) benchmarks.push_back({.name = measurement.benchmark});
    BenchmarkOverview& benchmark = benchmarks[index];
    ++benchmark.count;
    if (measurement.verified == true) ++benchmark.verified;
    if (measurement.time_s) benchmark.times_s.push_back(*measurement.time_s);
    for (const AxisValue& axis : measurement.axes) {
      benchmark.axis_names.intern(axis.name);
      benchmark.axis_values[axis.name].insert(axis.value);
    }
  }
  return benchmarks;
}

Table benchmarks_overview(const Dataset& data) {
  Table table{"Benchmarks",
              {{"Benchmark"}, {"Measurements"}, {"Verified"}, {"Shortest", "s"}, {"Longest", "s"}, {"Axes"}}};
  for (const BenchmarkOverview& benchmark : gather_benchmarks(data)) {
    const auto [shortest, longest] = std::ranges::minmax_element(benchmark.times_s);
    const bool is_timed = !benchmark.times_s.empty();
    table.rows.push_back({benchmark.name, count_cell(benchmark.count),
                          benchmark.verified > 0 ? count_cell(benchmark.verified) : Cell(),
                          is_timed ? seconds_cell(*shortest) : Cell(),
                          is_timed ? seconds_cell(*longest) : Cell(), axis_ranges(benchmark)});
  }
  return table;
}

Table untimed_overview(const Dataset& data) {
  std::map<std::pair<Outcome, std::string>, std::vector<const Measurement*>> groups;
  for (const Measurement& measurement : data.measurements) {
    if (measurement.outcome == Outcome::measured) continue;
    groups[{measurement.outcome, measurement.benchmark}].push_back(&measurement);
  }
  Table table{"Not measured", {{"Benchmark"}, {"Outcome"}, {"Count"}, {"First"}, {"Reason"}}};
  for (const auto& [key, members] : groups) {
    const Measurement& first = *members.front();
    table.rows.push_back({key.second, std::string(to_words(check_of(first))), count_cell(members.size()),
                          first.axes.label(), first_line_of(first.note)});
  }
  return table;
}

Table dispatches_overview(const Dataset& data) {
  const DispatchTable& dispatches = data.dispatches;
  Table table{"Timeline", {{"What"}, {"Value"}}};
  if (const auto summary = summarize_dispatches(dispatches)) {
    table.rows = {{"Kernel dispatches", format_count(summary->count)},
                  {"Distinct kernels", format_count(summary->kernels)},
                  {"Sum of durations", format_nanoseconds(summary->sum_ns)},
                  {"First begin to last end", format_nanoseconds(summary->span_ns)}};
    if (const auto latency = summary->median_launch_latency_ns) {
      table.rows.push_back({"Median launch latency", format_nanoseconds(*latency)});
    }
  }
  std::array<std::size_t, 5> counts{};
  dispatches.for_each([&](const Dispatch& row) { ++counts[index_of(dispatches.activity(row))]; });
  for (const auto& [activity, name] : {std::pair(Activity::copy, "Copies"),
                                       {Activity::memset, "Memsets"},
                                       {Activity::range, "Ranges"},
                                       {Activity::graph, "Graphs"}}) {
    if (const std::size_t count = counts[index_of(activity)])
      table.rows.push_back({name, format_count(count)});
  }
  if (!data.host.events.empty())
    table.rows.push_back({"Host calls and operators", format_count(data.host.events.size())});
  return table;
}

Table devices_overview(const Dataset& data) {
  Table table{"Devices", {{"Device"}, {"Peak bandwidth", "B/s"}, {"Copy", "B/s"}, {"Peak FP32", "FLOP/s"}}};
  for (const Device& device : data.devices) {
    table.rows.push_back({device.name, rate_cell(device.peak_bytes_per_s, "B/s"),
                          rate_cell(device.copy_bytes_per_s, "B/s"),
                          rate_cell(device.peak_flops_per_s, "FLOP/s")});
  }
  return table;
}

Table provenance_overview(const Dataset& data) {
  Table table{"Provenance", {{"What"}, {"Value"}}};
  for (const Fact& fact : data.provenance) table.rows.push_back({fact.name, fact.value});
  return table;
}

}  // namespace

std::vector<Table> overview_tables(const Dataset& data) {
  std::vector<Table> tables;
  for (const Table& table :
       {benchmarks_overview(data), untimed_overview(data), dispatches_overview(data), devices_overview(data),
        list_builds(data.builds).table, provenance_overview(data)}) {
    if (!table.rows.empty()) tables.push_back(without_blank_columns(table));
  }
  return tables;
}

Table measurement_listing(const Dataset& data) {
  Table table{"Measurements",
              {{"Benchmark"},
               {"Device"},
               {"Axes"},
               {"Side"},
               {"Time", "s"},
               {"Noise"},
               {"Bandwidth", "B/s"},
               {"Of peak"},
               {"Compute", "FLOP/s"},
               {"Outcome"},
               {"Note"},
               {"Stand-in"}}};
  for (const Measurement& m : data.measurements) {
    table.rows.push_back(
        {m.benchmark, data.devices.size() > 1 ? m.device : "", m.axes.label(), std::string(m.build.text),
         seconds_cell(m.time_s), percent_cell(m.noise, 2), rate_cell(m[bandwidth_metric], "B/s"),
         percent_cell(m[utilization_metric]), rate_cell(m[flop_rate_metric], "FLOP/s"),
         std::string(m.outcome == Outcome::measured ? "" : to_words(check_of(m))), m.note, m.stand_in});
  }
  return without_blank_columns(std::move(table));
}

}  // namespace ks
