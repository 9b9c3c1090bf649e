// nvbench's results as Markdown, as CSV, or as copied from a page that rendered the Markdown.
#include <algorithm>
#include <cmath>
#include <map>

#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/nvbench/axis_columns.h"
#include "engine/import/benchmarks/nvbench/nvbench.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

/// A CSV file has a column of each name for cold, for batch and for CPU-only runs.
ColumnIndex find_filled(const Header& header, const Row& row, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    for (std::size_t column = 0; column < header.size(); ++column) {
      if (header[column].key == key && !row[column].empty()) return column;
    }
  }
  return std::nullopt;
}

/// "Noise" follows its time. Where columns were moved, the CPU's is still taken to be the first.
ColumnIndex find_noise(const Header& header, const Row& row, std::size_t time) {
  if (header[time].key == "batchgpu") return std::nullopt;
  const bool is_gpu = header[time].key == "gputime";
  if (const auto named = header.find({is_gpu ? "gpunoise" : "cpunoise"})) return named;
  const auto is_noise = [&](std::size_t column) {
    return column < header.size() && header[column].key == "noise";
  };
  const auto cpu = header.find({"cputime"});
  const bool is_reversed = is_gpu && cpu == time + 2 && !is_noise(time + 3) && is_noise(time - 1);
  if (is_reversed) return time - 1;
  if (is_noise(time + 1)) return time + 1;
  std::vector<std::size_t> noises;
  for (std::size_t column = 0; column < header.size(); ++column) {
    if (header[column].key == "noise" && !row[column].empty()) noises.push_back(column);
  }
  if (noises.size() == 1 && !(is_gpu && header.has("cputime"))) return noises[0];
  if (noises.size() != 2) return std::nullopt;
  return noises[is_gpu ? 1 : 0];
}

/// The nearest "Samples" before the time: earlier ones count profiler passes, later ones batch runs.
ColumnIndex find_sample_count(const Header& header, const Row& row, std::size_t time) {
  for (std::size_t column = time; column-- > 0;) {
    if (header[column].key == "samples" && !row[column].empty()) return column;
  }
  return find_filled(header, row, {"samples"});
}

void read_figures(const TextTable& table, const Row& row, Collector& results, Measurement& into) {
  const Header& header = table.header;
  const auto time = find_filled(header, row, {"gputime", "batchgpu", "cputime"});
  if (!time) throw BadRow("row has no times");
  const auto cpu = find_filled(header, row, {"cputime"});
  const bool lost_gpu_time = header[*time].key != "gputime" && cpu && *cpu + 2 < header.size() &&
                             header[*cpu + 2].key == "gputime" && !row[*cpu + 3].empty();
  if (lost_gpu_time) throw BadRow("GPU Time is empty");
  into.time_s = table.time_in(row, *time, header.has("skipped") ? 1 : 1e-6, results);
  if (header[*time].key == "batchgpu") into.note = "batch time, with a warm cache";
  if (header[*time].key == "cputime") into.note = "CPU time";

  const auto noise = find_noise(header, row, *time);
  into.noise = parse_fraction(row[noise], table.unit_of(noise));
  into.sample_count = parse_count(row[find_sample_count(header, row, *time)]);
  const auto items = find_filled(header, row, {"elem/s"});
  into.metrics.set(item_rate_metric, table.rate_in(row, items, table.unit_of(items), results));
  const auto bytes = find_filled(header, row, {"globalmembw"});
  into.metrics.set(bandwidth_metric, table.rate_in(row, bytes, table.unit_of(bytes), results));
  const auto utilization = find_filled(header, row, {"bwutil", "bwpeak"});
  into.metrics.set(utilization_metric, parse_fraction(row[utilization], table.unit_of(utilization)));
}

class ResultTableReader {
 public:
  ResultTableReader(const TextTable& table, Collector& results)
      : table_(table), results_(results), benchmark_(table.header.find({"benchmark"})) {
    std::map<std::string_view, std::vector<const Row*>> rows_by_benchmark;
    for (const Row* row : table.whole_rows()) rows_by_benchmark[(*row)[benchmark_]].push_back(row);
    for (const auto& [name, rows] : rows_by_benchmark)
      columns_[name] = find_axis_columns(table, rows, results);
  }

  void read(const Row& row) {
    const Header& header = table_.header;
    Measurement measurement{.benchmark = std::string(row[benchmark_]), .device = table_.caption.device};
    if (measurement.benchmark.empty()) measurement.benchmark = name_from_caption();
    if (const auto name = header.find({"devicename"})) {
      measurement.device = results_.device_name(row[name], row[header.find({"device"})]);
    }
    const ConfigurationColumns& columns = columns_[row[benchmark_]];
    measurement.axes = columns.read_axes(header, row);
    if (is_affirmative(row[header.find({"skipped"})])) {
      results_.tally(row.line, "a skipped state has no measurement",
                     trim(measurement.benchmark + " " + measurement.axes.label()), Loss::skipped);
      return;
    }
    read_figures(table_, row, results_, measurement);
    columns.add_remarks(header, row, measurement);
    // Below a few percent, a utilization printed with two decimals says too little about the peak.
    if (measurement[bandwidth_metric] && measurement[utilization_metric] >= 0.05) {
      peaks_[measurement.device].push_back(*measurement[bandwidth_metric] /
                                           measurement[utilization_metric].value_or(1));
    }
    results_.add(row.line, std::move(measurement));
  }

  /// A table with no banner still implies the peak bandwidth that its utilizations refer to.
  void describe_devices() {
    for (const auto& [device, peaks] : peaks_) {
      results_.describe_device({.name = device, .peak_bytes_per_s = std::round(median(peaks) / 1e8) * 1e8});
    }
  }

 private:
  std::string name_from_caption() const {
    if (!table_.caption.heading.empty()) return table_.caption.heading;
    return table_.caption.program.empty() ? "results" : table_.caption.program;
  }

  const TextTable& table_;
  Collector& results_;
  ColumnIndex benchmark_;
  std::map<std::string_view, ConfigurationColumns> columns_;
  std::map<std::string, std::vector<double>> peaks_;
};

}  // namespace

bool is_nvbench_header(const Header& header) {
  if (header.has("benchmark") && header.has("devicename") && header.has("skipped")) return true;
  if (!header.find({"gputime", "batchgpu", "cputime"})) return false;
  // Other tools print times under these names too.
  return header.find({"noise", "gpunoise", "samples", "batchgpu", "elem/s", "globalmembw", "bwutil"}) ||
         std::ranges::any_of(header.columns, &Heading::is_marked_as_axis);
}

void read_nvbench_table(const TextTable& table, Collector& results) {
  results.recognise(table.header.has("skipped") ? "nvbench-csv" : "nvbench-table");
  ResultTableReader reader(table, results);
  table.read_rows(results, [&](const Row& row) { reader.read(row); });
  reader.describe_devices();
}

void read_nvbench_log(std::span<const Line> lines, Collector& results) {
  const auto has_line = [&](std::string_view start) {
    return std::ranges::any_of(lines, [&](const Line& line) { return line.text.starts_with(start); });
  };
  if (has_line("No data -- check log")) {
    results.recognise("nvbench-table");
    results.warn(std::nullopt, "nvbench skipped every state, so there are no results");
  } else if (has_line("Run: ") && (has_line("Pass: Cold:") || has_line("# Log"))) {
    results.recognise("nvbench-table");
    results.warn(std::nullopt,
                 "this is nvbench's log without its result tables, which it prints last; let the "
                 "run finish, and copy all of its output or use --json");
  }
}

}  // namespace ks::benchmarks
