#include "engine/import/traces/csv/csv_layout.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/input/encoding.h"
#include "engine/import/limits.h"
#include "engine/import/text/cells.h"
#include "engine/import/text/characters.h"
#include "engine/import/traces/csv/csv_row.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

struct CsvTitles {
  CsvField field;
  /// In lower case, with letters and digits only.
  std::array<std::string_view, 5> spellings;
};

constexpr auto csv_titles = std::to_array<CsvTitles>({
    {CsvField::begin, {"beginns", "starttimestamp", "start"}},
    {CsvField::end, {"endns", "endtimestamp", "stoptimestamp", "end"}},
    {CsvField::duration, {"durationns", "duration"}},
    {CsvField::queued, {"dispatchns"}},
    {CsvField::completed, {"completens"}},
    {CsvField::kernel_name, {"kernelname"}},
    {CsvField::name, {"name"}},
    {CsvField::function, {"function"}},
    {CsvField::operation, {"operation"}},
    {CsvField::direction, {"direction"}},
    {CsvField::domain, {"domain"}},
    {CsvField::counter_name, {"countername"}},
    {CsvField::gpu, {"gpuid"}},
    {CsvField::agent, {"agentid"}},
    {CsvField::source_agent, {"sourceagentid"}},
    {CsvField::destination_agent, {"destinationagentid"}},
    {CsvField::device, {"device"}},
    {CsvField::queue, {"queueid"}},
    {CsvField::stream, {"streamid", "stream", "strm"}},
    {CsvField::thread, {"threadid", "tid"}},
    {CsvField::correlation, {"correlationid", "corrid"}},
    {CsvField::grid_threads_x, {"grd", "gridsize", "gridsizex"}},
    {CsvField::grid_threads_y, {"gridsizey"}},
    {CsvField::grid_threads_z, {"gridsizez"}},
    {CsvField::grid_x, {"grdx", "gridx"}},
    {CsvField::grid_y, {"grdy", "gridy"}},
    {CsvField::grid_z, {"grdz", "gridz"}},
    {CsvField::block_x, {"wgr", "workgroupsize", "workgroupsizex", "blkx", "blockx"}},
    {CsvField::block_y, {"workgroupsizey", "blky", "blocky"}},
    {CsvField::block_z, {"workgroupsizez", "blkz", "blockz"}},
    {CsvField::registers, {"vgpr", "archvgpr", "vgprcount", "regtrd", "registersperthread"}},
    {CsvField::accumulation_registers, {"accumvgpr", "accumvgprcount"}},
    {CsvField::static_shared, {"lds", "ldsperworkgroup", "ldsblocksize", "groupsegmentsize"}},
    {CsvField::static_shared, {"stcsmem", "staticsmem"}},
    {CsvField::dynamic_shared, {"dymsmem", "dynamicsmem"}},
    {CsvField::bytes, {"bytes", "size"}},
    {CsvField::result, {"result"}},
    {CsvField::range_level, {"lvl", "rangeid"}},
    {CsvField::calls, {"calls", "instances", "numcalls", "invocations"}},
});

/// "Start (ns)" gives {"start", "ns"}.
std::pair<std::string, std::string> csv_title_and_unit(std::string_view title) {
  std::string unit;
  if (const auto open = title.find_first_of("(["); open != std::string_view::npos) {
    unit = as_utf8(std::string(trim(title.substr(open + 1, title.find_first_of(")]", open) - open - 1))));
    title = title.substr(0, open);
  }
  std::string key = to_lower(title);
  std::erase_if(key, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); });
  return {key, unit};
}

CsvLayout map_csv_columns(const std::vector<std::string>& header) {
  CsvLayout layout;
  layout.header = header;
  for (std::size_t i = 0; i < std::min(header.size(), limits::csv_columns); ++i) {
    auto [key, unit] = csv_title_and_unit(header[i]);
    if (key.empty()) continue;
    if (unit.empty() && (key.ends_with("ns") || key.ends_with("timestamp"))) unit = "ns";
    for (const CsvTitles& titles : csv_titles) {
      if (layout.has(titles.field) || std::ranges::find(titles.spellings, key) == titles.spellings.end())
        continue;
      layout.columns[static_cast<std::size_t>(titles.field)] = {i, as_utf8(header[i]), unit};
    }
  }
  return layout;
}

/// Sets the format and what goes with it. Returns false if the columns are no known trace's.
bool classify_csv(CsvLayout& layout) {
  using Field = CsvField;
  const auto has = [&](auto... fields) { return (layout.has(fields) && ...); };
  const auto is = [&](std::string_view format, CsvRows rows) {
    const bool amd = format.starts_with("rocprof");
    layout.format = format;
    layout.rows = rows;
    layout.clock = amd ? TraceClock::machine : TraceClock::session;
    layout.advice = amd ? advice::rocprof : layout.is_nvprof() ? advice::nvprof : advice::nsight;
    return true;
  };
  if (!has(Field::begin) || !(has(Field::end) || has(Field::duration))) return false;

  if (has(Field::domain, Field::operation)) return is("rocprofv2-operations-csv", CsvRows::amd_operations);
  if (has(Field::domain, Field::function)) {
    return is(has(Field::thread) ? "rocprofv3-csv" : "rocprofv2-csv", CsvRows::amd_calls);
  }
  if (has(Field::direction, Field::source_agent)) return is("rocprofv3-csv", CsvRows::amd_copies);
  if (has(Field::kernel_name) && layout[Field::begin].unit == "ns") {
    if (has(Field::counter_name)) return is("rocprofv3-counter-csv", CsvRows::amd_kernels);
    if (has(Field::agent)) return is("rocprofv3-csv", CsvRows::amd_kernels);
    const bool first_version = contains_ignoring_case(layout[Field::begin].title, "begin");
    return is(first_version ? "rocprof-csv" : "rocprofv2-csv", CsvRows::amd_kernels);
  }

  if (!has(Field::name, Field::duration)) return false;
  if (has(Field::stream)) {
    const bool nsight = equals_ignoring_case(layout[Field::stream].title, "strm");
    return is(nsight ? "nsys-csv" : "nvprof-csv", CsvRows::nvidia_gpu);
  }
  if (has(Field::result, Field::correlation)) return is("nsys-csv", CsvRows::nvidia_calls);
  if (has(Field::range_level, Field::thread)) return is("nsys-csv", CsvRows::nvidia_ranges);
  return false;
}

/// The first reading of the line, over all separators, that `accept` takes.
template <class Accept>
std::optional<CsvLayout> find_csv_layout(std::string_view line, Accept accept) {
  CsvLayout layout;
  const auto separator = find_separator(line, [&](const std::vector<std::string>& cells) {
    layout = map_csv_columns(cells);
    return accept(layout);
  });
  if (!separator) return std::nullopt;
  layout.separator = *separator;
  return layout;
}

/// A cheap test that spares most lines the splitting.
bool may_be_csv_header(std::string_view line, std::initializer_list<std::string_view> words) {
  constexpr std::size_t longest_header = 256 * limits::csv_columns;
  if (line.size() > longest_header) return false;
  const std::string lower = to_lower(line);
  return std::ranges::any_of(words, [&](auto word) { return lower.find(word) != std::string::npos; });
}

/// Of the runs of dashes in " ------  ----  ---". Empty for any other line.
std::vector<std::size_t> dashed_rule_starts(std::string_view line) {
  std::vector<std::size_t> starts;
  if (line.find_first_not_of("- \r") != std::string_view::npos) return starts;
  for (auto at = line.find('-'); at != std::string_view::npos; at = line.find('-', line.find(' ', at)))
    starts.push_back(at);
  return starts;
}

}  // namespace

std::optional<CsvLayout> parse_csv_header(std::string_view line, std::string_view below) {
  if (!may_be_csv_header(line, {"begin", "start"})) return std::nullopt;
  if (auto starts = dashed_rule_starts(below); starts.size() > 2) {
    CsvLayout layout = map_csv_columns(split_aligned_cells(line, starts));
    layout.separator = ' ';
    layout.cell_starts = std::move(starts);
    if (classify_csv(layout)) return layout;
  }
  return find_csv_layout(line, [&](CsvLayout& layout) {
    // Prose that happens to name the columns is no header.
    const bool worded = line.find_first_of(",\t;|") == std::string_view::npos && layout.header.size() < 8;
    return classify_csv(layout) && (!worded || layout.has(CsvField::kernel_name));
  });
}

bool take_unit_row(CsvLayout& layout, std::string_view line) {
  const auto cells = split_cells(as_utf8(std::string(line)), layout.separator);
  const std::size_t begin = layout[CsvField::begin].index;
  if (begin >= cells.size() || !parse_time_unit(cells[begin])) return false;
  for (CsvColumn& column : layout.columns) {
    if (column.index < cells.size()) column.unit = cells[column.index];
  }
  return true;
}

std::optional<std::string> explain_csv_header(std::string_view line) {
  if (!may_be_csv_header(line, {"name", "start", "begin"})) return std::nullopt;
  if (trim(line) == "Dispatch_ID,Kernel_Name")
    return fmt::format("it is a table of rocprof-compute with no dispatches; {}", advice::rocprof_compute);
  const auto layout = find_csv_layout(line, [](const CsvLayout& found) {
    const bool statistics =
        found.has(CsvField::name) && found.has(CsvField::calls) && found.header.size() >= 5;
    const bool names_a_queue =
        found.has(CsvField::gpu) || found.has(CsvField::agent) || found.has(CsvField::stream);
    return statistics || (names_a_queue && (found.has(CsvField::kernel_name) || found.has(CsvField::begin) ||
                                            found.has(CsvField::duration)));
  });
  if (!layout) return std::nullopt;
  if (!layout->has(CsvField::calls)) {
    const bool timed = layout->has(CsvField::end) || layout->has(CsvField::duration);
    const bool is_amd = layout->has(CsvField::gpu) || layout->has(CsvField::agent);
    if (!timed && !layout->has(CsvField::begin))
      return fmt::format("its kernels have no timestamps; {}", is_amd ? advice::rocprof : advice::nsight);
    return fmt::format("it looks like a trace, but has no column for each kernel's {}",
                       !timed                         ? "end or duration"
                       : layout->has(CsvField::begin) ? "name"
                                                      : "start");
  }
  const std::string_view how = contains_ignoring_case(line, "TotalDuration") ? advice::rocprof
                               : contains_ignoring_case(line, "Total Time")  ? advice::nsight
                                                                             : advice::nvprof;
  return fmt::format("it holds only statistics, and no single dispatches; {}", how);
}

}  // namespace ks
