#include "engine/import/traces/sqlite/rocpd.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/base/text.h"
#include "engine/import/text/json_escapes.h"
#include "engine/import/traces/chrome/json_cursor.h"
#include "engine/import/traces/sqlite/table_scan.h"

namespace ks {
namespace {

/// Each process has tables of its own, whose names end in its UUID. The plain names are views over those.
std::vector<std::string> rocpd_table_suffixes(const sqlite::Database& database) {
  constexpr std::string_view stem = "rocpd_kernel_dispatch";
  std::vector<std::string> suffixes;
  for (const std::string& table : database.tables()) {
    if (table.starts_with(stem)) suffixes.push_back(table.substr(stem.size()));
  }
  if (suffixes.size() > 1) std::erase(suffixes, "");
  std::ranges::sort(suffixes);
  return suffixes;
}

/// A ROCTX range's text is the "message" in its event's JSON.
std::optional<std::string> roctx_message(std::string_view extra_data) {
  const PaddedText padded{std::string(extra_data)};
  JsonCursor json(padded.view());
  std::string_view message;
  json.object(
      [&](std::string_view key) { return key == "message" ? json.value(message) : json.skip_value(); });
  return message.empty() ? std::nullopt : std::optional(unescape_json(message));
}

/// Reads the tables of one process.
class RocpdReader {
 public:
  /// `number` tells this process from the others of the database, and is 0 if there are none.
  RocpdReader(const sqlite::Database& database, TableScan& scan, std::string suffix, std::uint64_t number)
      : scan_(scan),
        suffix_(std::move(suffix)),
        number_(number),
        strings_(database, table("string"), {"string"}),
        events_(database, table("event"), {"stack_id", "category_id", "extdata"}),
        threads_(database, table("info_thread"), {"tid"}) {}

  void read() {
    read_process();
    read_symbols();
    read_kernels();
    read_copies();
    read_regions();
  }

 private:
  using Row = sqlite::Statement;
  enum { event_correlation, event_category, event_extra_data };
  struct Symbol {
    std::string name;
    std::optional<std::uint32_t> registers;
  };

  std::string table(std::string_view name) const { return fmt::format("rocpd_{}{}", name, suffix_); }

  void read_process() {
    // Not by pid, which processes on different machines may share.
    if (number_ > 0) prefix_ = fmt::format("process {} ", number_);
    scan_.each_row(table("info_agent"), {"id", "type", "type_index", "product_name"}, [&](const Row& row) {
      if (row.text(1) != "GPU") return;
      gpus_[row.integer(0)] = fmt::format("{}GPU {}", prefix_, row.integer(2));
      scan_.builder().note_gpu(row.text(3));
    });
  }

  void read_symbols() {
    scan_.each_row(table("info_kernel_symbol"),
                   {"id", "display_name", "kernel_name", "arch_vgpr_count", "accum_vgpr_count"},
                   [&](const Row& row) {
                     Symbol& symbol = symbols_[row.integer(0)];
                     symbol.name = row.text(row.text(1).empty() ? 2 : 1);
                     if (const auto registers = count_in(row, 3))
                       symbol.registers = launch_figure(*registers + count_in(row, 4).value_or(0));
                   });
  }

  /// The tables of GPU work are read with these columns first, after start and end.
  enum { queue_column = 2, stream_column, event_column, own_columns };

  void add_gpu_work(const Row& row, Activity activity, std::string_view name, std::int64_t agent,
                    const Launch& launch) {
    std::string& device = gpus_[agent];
    if (device.empty()) device = fmt::format("{}Agent {}", prefix_, agent);
    const bool by_stream = row.integer(stream_column) != 0;
    const LaneId lane = scan_.batch().lane(
        activity, {{}, device},
        {by_stream ? "stream" : "queue", row.text(by_stream ? stream_column : queue_column)});
    const Row* event = row.is_null(event_column) ? nullptr : events_.find(row.integer(event_column));
    const auto call = event != nullptr ? call_id(*event) : std::nullopt;
    scan_.add(row, name, lane, launch, call ? queued_by_call(*call) : unknown_time);
  }

  void read_kernels() {
    enum { agent = own_columns, kernel, grid, block = grid + 3, shared = block + 3 };
    scan_.each_row(table("kernel_dispatch"),
                   {"start", "end", "queue_id", "stream_id", "event_id", "agent_id", "kernel_id",
                    "grid_size_x", "grid_size_y", "grid_size_z", "workgroup_size_x", "workgroup_size_y",
                    "workgroup_size_z", "group_segment_size"},
                   [&](const Row& row) {
                     const Symbol& symbol = symbols_[row.integer(kernel)];
                     Launch launch{.registers = symbol.registers,
                                   .shared_bytes = launch_figure(count_in(row, shared))};
                     set_grid_of_threads(launch, extents_in(row, grid), extents_in(row, block));
                     add_gpu_work(row, Activity::kernel, symbol.name, row.integer(agent), launch);
                   });
  }

  void read_copies() {
    enum { name = own_columns, source, destination, size };
    scan_.each_row(table("memory_copy"),
                   {"start", "end", "queue_id", "stream_id", "event_id", "name_id", "src_agent_id",
                    "dst_agent_id", "size"},
                   [&](const Row& row) {
                     const std::string_view direction = strings_.text(row.integer(name));
                     const std::int64_t agent =
                         row.integer(contains_ignoring_case(direction, "HOST_TO") ? destination : source);
                     add_gpu_work(row, Activity::copy, direction, agent,
                                  {.bytes_moved = count_in(row, size).value_or(0)});
                   });
  }

  /// Regions are API calls and ROCTX ranges.
  void read_regions() {
    enum { name = 2, event_id, thread };
    const std::string host = prefix_ + "Host";
    scan_.each_row(table("region"), {"start", "end", "name_id", "event_id", "tid"}, [&](const Row& row) {
      const Row* event = events_.find(row.integer(event_id));
      if (event == nullptr) return;
      const std::string_view function = strings_.text(row.integer(name));
      if (contains_ignoring_case(strings_.text(event->integer(event_category)), "marker")) {
        const std::string_view id = threads_.text(row.integer(thread));
        const LaneId lane =
            scan_.batch().lane(Activity::range, {{}, host}, {"thread", id.empty() ? row.text(thread) : id});
        scan_.add(row, roctx_message(event->text(event_extra_data)).value_or(std::string(function)), lane);
      } else if (const auto call = call_id(*event); call && is_launch_call(function)) {
        scan_.batch().add_call({*call, row.integer(0)});
      }
    });
  }

  /// rocpd keeps the profiler's correlation id in "stack_id"; its "correlation_id" is the application's.
  std::optional<std::uint64_t> call_id(const Row& event) const {
    const auto id = count_in(event, event_correlation);
    return id > 0U ? std::optional(number_ << 44U ^ *id) : std::nullopt;
  }

  TableScan& scan_;
  std::string suffix_;
  std::uint64_t number_;
  std::string prefix_;
  RowLookup strings_;
  RowLookup events_;
  RowLookup threads_;
  std::map<std::int64_t, std::string> gpus_;
  std::unordered_map<std::int64_t, Symbol> symbols_;
};

}  // namespace

std::optional<Trace> read_rocpd(const sqlite::Database& database, const Input& input,
                                const TraceOptions& options) {
  const auto suffixes = rocpd_table_suffixes(database);
  if (suffixes.empty()) return std::nullopt;
  const auto columns = database.columns("rocpd_kernel_dispatch" + suffixes.front());
  if (std::ranges::find(columns, "start_id") != columns.end()) {
    input.refuse(
        "its rocpd schema is newer than version 3; open the result of `rocpd convert --output-format csv`");
  }
  TableScan scan(database, input, options);
  for (std::size_t i = 0; i < suffixes.size(); ++i) {
    RocpdReader(database, scan, suffixes[i], suffixes.size() > 1 ? i + 1 : 0).read();
  }
  scan.builder().trace().clock = TraceClock::machine;
  return scan.builder().finish("rocpd", advice::rocprof);
}

}  // namespace ks
