#include "engine/import/traces/csv/ncu_csv.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/text/cells.h"
#include "engine/import/text/numbers.h"
#include "engine/import/traces/trace_builder.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

constexpr std::string_view ncu_duration_metric = "gpu__time_duration.sum";

using NcuCells = std::vector<std::string>;

std::size_t ncu_column(const NcuCells& header, std::string_view title) {
  return std::ranges::find_if(header,
                              [&](const std::string& cell) { return equals_ignoring_case(cell, title); }) -
         header.begin();
}

std::optional<char> ncu_header_separator(std::string_view line) {
  if (!contains_ignoring_case(line, "Kernel Name") || !contains_ignoring_case(line, "Process Name"))
    return std::nullopt;
  return find_separator(line, [](const NcuCells& cells) {
    return ncu_column(cells, "Kernel Name") < cells.size() && ncu_column(cells, "ID") < cells.size();
  });
}

/// Nsight Compute says "usecond", groups digits as the locale does, and prints nanoseconds whole.
std::optional<Nanoseconds> ncu_duration(std::string number, std::string_view unit) {
  const auto unit_s =
      parse_time_unit(unit.ends_with("second") && unit.size() == 7 ? unit.substr(0, 2) : unit);
  if (!unit_s) return std::nullopt;
  if (*unit_s < 2e-9 && number.size() > 4 && number.find_last_of(",. ") == number.size() - 4)
    std::erase_if(number, [](char c) { return c == ',' || c == '.' || c == ' '; });
  const auto value = parse_decimal(number);
  constexpr double longest_s = 86'400;
  if (!value || *value < 0 || *value * *unit_s > longest_s) return std::nullopt;
  return std::llround(*value * *unit_s * 1e9);
}

/// "(256, 1, 1)".
Extents ncu_extents(std::string_view text) {
  Extents extents{};
  const auto parts = split(text.size() < 2 ? "" : text.substr(1, text.size() - 2), ',');
  for (std::size_t i = 0; i < std::min(parts.size(), extents.size()); ++i)
    extents[i] = static_cast<std::uint64_t>(parse_integer(trim(parts[i])).value_or(0));
  return extents;
}

class NcuTable {
 public:
  explicit NcuTable(NcuCells header) : header_(std::move(header)) {}

  void add_row(NcuCells cells, std::int64_t line) {
    cells_ = std::move(cells);
    if (cells_.size() < 2 || cells_ == header_) return;
    if (cell("ID").empty()) {
      if (!cell(ncu_duration_metric).empty()) raw_unit_ = cell(ncu_duration_metric);
      return;
    }
    // The details page has a row for each metric, and may give the duration under both its names.
    const bool is_details = ncu_column(header_, "Metric Name") < header_.size();
    if (is_details && cell("Metric Name") != "Duration" && cell("Metric Name") != ncu_duration_metric) return;
    if (is_details && std::exchange(last_id_, cell("ID")) == cell("ID")) return;
    if (!is_details && ncu_column(header_, ncu_duration_metric) == header_.size()) return;

    const std::string value = cell(is_details ? "Metric Value" : ncu_duration_metric);
    const auto duration = ncu_duration(value, is_details ? cell("Metric Unit") : raw_unit_);
    if (!duration) {
      batch.log().add(
          line,
          fmt::format("the duration is {}, which is no time with a unit; row skipped", quoted_excerpt(value)),
          Loss::failed);
      return;
    }
    Launch launch;
    set_grid_of_blocks(launch, ncu_extents(cell("Grid Size")), ncu_extents(cell("Block Size")));
    launch.registers = launch_figure(parse_integer(cell("launch__registers_per_thread")));
    const Nanoseconds begin = std::exchange(end_, std::min(end_ + *duration, max_time));
    batch.add({begin, end_, unknown_time, batch.name(cell("Kernel Name")),
               batch.lane(Activity::kernel, {"GPU", cell("Device")}, {"stream", cell("Stream")}),
               batch.launch(launch)},
              [&] { return line; });
    batch.log().note("Nsight Compute gives durations and no starts, so its launches are shown end to end");
  }

  TraceBatch batch;

 private:
  std::string cell(std::string_view title) const {
    const std::size_t column = ncu_column(header_, title);
    return column < std::min(header_.size(), cells_.size()) ? cells_[column] : "";
  }

  NcuCells header_;
  NcuCells cells_;
  std::string raw_unit_;
  std::string last_id_;
  Nanoseconds end_ = 0;
};

}  // namespace

std::optional<Trace> read_ncu_csv(Input& input, const TraceOptions& options) {
  // The program's own output comes first.
  const auto head = split(input.head(), '\n');
  const auto titles = std::ranges::find_if(
      head, [](std::string_view line) { return ncu_header_separator(line).has_value(); });
  if (titles == head.end()) return std::nullopt;
  const char separator = ncu_header_separator(*titles).value_or(',');
  const auto first_row = static_cast<std::size_t>(titles - head.begin()) + 1;
  NcuTable table(split_cells(*titles, separator));

  const auto text = input.read_text(limits::whole_trace_bytes);
  if (!text)
    input.refuse(fmt::format("it is larger than the limit of {} MiB for Nsight Compute's CSV",
                             limits::whole_trace_bytes / limits::mebibyte));
  const auto lines = split(*text, '\n');
  for (std::size_t i = first_row; i < lines.size(); ++i) {
    if (!lines[i].starts_with("=="))
      table.add_row(split_cells(lines[i], separator), static_cast<std::int64_t>(i) + 1);
  }
  TraceBuilder builder(input, options);
  builder.take(table.batch);
  return builder.finish("ncu-csv", advice::ncu);
}

}  // namespace ks
