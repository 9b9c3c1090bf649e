#include "engine/import/traces/csv/csv_records.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "engine/base/text.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

/// nvprof numbers its launches: "name [1186]".
std::string_view without_launch_number(std::string_view name) {
  const std::size_t open = name.ends_with(']') ? name.rfind(" [") : std::string_view::npos;
  if (open == std::string_view::npos) return name;
  return parse_digits(name.substr(open + 2, name.size() - open - 3)) ? name.substr(0, open) : name;
}

CsvColumnRange columns_covering(const CsvLayout& layout, std::initializer_list<CsvField> fields) {
  CsvColumnRange range;
  for (const CsvField field : fields) {
    if (!layout.has(field)) continue;
    range = {std::min(range.first, layout[field].index), std::max(range.last, layout[field].index)};
  }
  return range;
}

}  // namespace

CsvRecords::CsvRecords(const CsvLayout& layout, const CsvRow& row, TraceBatch& batch)
    : layout_(layout), row_(row), batch_(batch), values_(layout, row, batch.log()) {
  using Field = CsvField;
  launch_columns_ = columns_covering(
      layout, {Field::grid_threads_x, Field::grid_threads_y, Field::grid_threads_z, Field::grid_x,
               Field::grid_y, Field::grid_z, Field::block_x, Field::block_y, Field::block_z, Field::registers,
               Field::accumulation_registers, Field::static_shared, Field::dynamic_shared});
  lane_columns_ = columns_covering(layout, {Field::agent, Field::gpu, Field::queue, Field::stream});
}

bool CsvRecords::add(std::int64_t line) {
  line_ = line;
  if (layout_.rows == CsvRows::nvidia_gpu && !nvidia_activity()) {
    batch_.log().note("page faults and other rows that are no kernel, copy or memset are left out");
    return true;
  }
  const auto begin = values_.time(CsvField::begin);
  if (!begin) return false;
  // Nearly every row has two plain numbers.
  if (const auto end = values_.time(CsvField::end);
      end && end->value != 0 && begin->last_digit_power <= 0 && end->last_digit_power <= 0) {
    begin_ = begin->value;
    end_ = end->value;
    exact_begin_ = true;
  } else if (!read_times(*begin)) {
    return true;
  }

  switch (layout_.rows) {
    case CsvRows::amd_kernels: add_amd_kernel(); break;
    case CsvRows::amd_copies: add_amd_copy(); break;
    case CsvRows::amd_operations: add_amd_operation(); break;
    case CsvRows::amd_calls: add_amd_call(); break;
    case CsvRows::nvidia_gpu: add_nvidia_gpu_row(); break;
    case CsvRows::nvidia_calls: add_call(values_.text(CsvField::name)); break;
    case CsvRows::nvidia_ranges: add_range(values_.text(CsvField::name)); break;
  }
  return true;
}

[[gnu::noinline]] bool CsvRecords::read_times(ScaledNumber begin) {
  const auto skip = [&](std::string_view why) {
    batch_.log().add(line_, fmt::format("{}; row skipped", why));
    return false;
  };
  // A spreadsheet shows 810972345678901 as 8.1097E+14, and saves it so.
  const auto rounded = [&](ScaledNumber time, CsvField field) {
    return time.last_digit_power > 0 && values_.text(field).find_first_of("eE") != std::string_view::npos &&
           layout_.clock == TraceClock::machine;
  };
  const auto end = values_.time(CsvField::end);
  const bool coarse = rounded(begin, CsvField::begin) || (end && rounded(*end, CsvField::end));
  begin_ = begin.value;
  exact_begin_ = !coarse;
  if (end && !coarse) {
    end_ = end->value;
  } else if (const auto duration = values_.time(CsvField::duration);
             duration && (end || !layout_.has(CsvField::end))) {
    if (coarse) {
      batch_.log().note(
          "a spreadsheet rounded the timestamps: durations are exact, but positions in time are not");
    }
    end_ = begin_ + duration->value;
  } else if (coarse) {
    return skip(
        fmt::format("a spreadsheet rounded the timestamps to {}, which loses the duration (open the "
                    "profiler's own file)",
                    quoted_excerpt(values_.text(CsvField::begin))));
  } else {
    const CsvField field = layout_.has(CsvField::end) ? CsvField::end : CsvField::duration;
    return skip(
        fmt::format("{} is {}, which is no time", layout_[field].title, quoted_excerpt(values_.text(field))));
  }
  if (begin_ == 0 && end_ == 0 && layout_.clock == TraceClock::machine) return skip("the timestamps are 0");
  return true;
}

void CsvRecords::add_amd_kernel() {
  const LaneId lane = lanes_.find(row_.spelling(lane_columns_), [&] {
    const LaneLabel device = layout_.has(CsvField::agent) ? LaneLabel{"Agent", values_.text(CsvField::agent)}
                                                          : LaneLabel{"GPU", values_.text(CsvField::gpu)};
    return batch_.lane(Activity::kernel, device, amd_queue());
  });
  add_dispatch(Activity::kernel, values_.text(CsvField::kernel_name), lane);
}

void CsvRecords::add_amd_copy() {
  const std::string_view direction = values_.text(CsvField::direction);
  const bool from_host = contains_ignoring_case(direction, "HOST_TO");
  const std::string_view agent =
      values_.text(from_host ? CsvField::destination_agent : CsvField::source_agent);
  add_dispatch(Activity::copy, direction, batch_.lane(Activity::copy, {"Agent", agent}, amd_queue()));
}

void CsvRecords::add_amd_operation() {
  const std::string_view operation = values_.text(CsvField::operation);
  const std::string_view kernel = values_.text(CsvField::kernel_name);
  // HSA's operations come in a table without kernel names, and are all copies.
  const auto activity =
      layout_.has(CsvField::kernel_name) ? hip_operation_activity(operation) : Activity::copy;
  if (!activity) {
    batch_.log().note("barriers and markers are left out");
    return;
  }
  const bool named = *activity == Activity::kernel && !kernel.empty();
  add_dispatch(*activity, named ? kernel : operation, batch_.lane(*activity, {"GPU", {}}, {"queue", {}}));
}

void CsvRecords::add_amd_call() {
  if (contains_ignoring_case(values_.text(CsvField::domain), "MARKER")) {
    add_range(values_.text(CsvField::function));
  } else {
    add_call(values_.text(CsvField::function));
  }
}

void CsvRecords::add_nvidia_gpu_row() {
  std::string_view name = values_.text(CsvField::name);
  const std::string_view device = values_.text(CsvField::device);
  const std::string_view stream = values_.text(CsvField::stream);
  const Activity activity = nvidia_activity().value_or(Activity::kernel);
  if (layout_.is_nvprof()) {
    // With --print-api-trace, host calls are rows of the same table.
    if (activity == Activity::kernel && stream.empty() && values_.text(CsvField::grid_x).empty()) {
      add_call(name);
      return;
    }
    name = without_launch_number(name);
  }
  add_dispatch(activity, name, batch_.lane(activity, {"GPU", device}, {"stream", stream}));
}

void CsvRecords::add_call(std::string_view function) {
  batch_.add_call(layout_.is_nvprof() ? without_launch_number(function) : function,
                  batch_.thread("Host", values_.text(CsvField::thread)), begin_, end_,
                  values_.count(CsvField::correlation).value_or(0));
}

void CsvRecords::add_range(std::string_view name) {
  const LaneId lane = batch_.thread("Host", values_.text(CsvField::thread));
  batch_.add({.begin = begin_, .end = end_, .name = batch_.name(name), .lane = lane}, [&] { return line_; });
}

void CsvRecords::add_dispatch(Activity activity, std::string_view name, LaneId lane) {
  // A spreadsheet's row of totals has a number in every time column.
  if (name.empty() || name == "Total" || name == "TOTAL") {
    batch_.log().add(line_, "it names no kernel, as a row of totals would; row skipped");
    return;
  }
  Dispatch row{.begin = begin_, .end = end_, .name = batch_.name(name), .lane = lane};
  if (activity != Activity::kernel) {
    row.launch = batch_.launch({.bytes_moved = values_.count(CsvField::bytes).value_or(0)});
  } else if (launch_columns_.first <= launch_columns_.last) {
    row.launch = batch_.launch(row_.spelling(launch_columns_), [&] { return kernel_launch(); });
  }
  if (const auto queued = values_.time(CsvField::queued)) {
    if (exact_begin_ && queued->value != 0 && queued->last_digit_power <= 0 && is_of_this_run(queued->value))
      row.queued = queued->value;
  } else if (const auto correlation = values_.count(CsvField::correlation); correlation > 0U) {
    row.queued = queued_by_call(*correlation);
  }
  batch_.add(row, [&] { return line_; });
}

/// NVIDIA's tools put in brackets whatever is not a kernel, perhaps behind the name of an NVTX range.
/// Nothing for what is no GPU work either.
std::optional<Activity> CsvRecords::nvidia_activity() const {
  const std::string_view name = values_.text(CsvField::name);
  if (!values_.text(CsvField::grid_x).empty()) return Activity::kernel;
  const std::size_t after_range = name.rfind("/[");
  const std::string_view own = after_range == std::string_view::npos ? name : name.substr(after_range + 1);
  if (!own.starts_with('[')) return Activity::kernel;
  if (contains_ignoring_case(own, "memcpy")) return Activity::copy;
  if (contains_ignoring_case(own, "memset")) return Activity::memset;
  return std::nullopt;
}

/// rocprof-compute copies begin and end from its timing pass into each counter pass, beside that pass's own
/// times of dispatch and completion.
bool CsvRecords::is_of_this_run(Nanoseconds queued) const {
  // Runs lie further apart than this, so most rows need no look at the completion.
  constexpr Nanoseconds between_runs = 10'000'000;
  if (queued - end_ < between_runs && begin_ - queued < between_runs) return true;
  const auto completed = values_.time(CsvField::completed);
  if (queued < begin_ && (!completed || completed->value == 0 || completed->value >= begin_)) return true;
  batch_.log().note(
      "its times of dispatch are from another run than its begins and ends, so launch latency is unknown");
  return false;
}

[[gnu::flatten]] Launch CsvRecords::kernel_launch() const {
  Launch launch;
  const auto sum = [&](CsvField first, CsvField second) -> std::optional<std::uint32_t> {
    const auto value = values_.count(first);
    if (!value) return std::nullopt;
    return launch_figure(*value + values_.count(second).value_or(0));
  };
  const auto extents = [&](CsvField x, CsvField y, CsvField z) -> std::array<std::uint64_t, 3> {
    const auto width = values_.count(x);
    if (!width) return {};
    return {*width, values_.count(y).value_or(1), values_.count(z).value_or(1)};
  };
  const auto block = extents(CsvField::block_x, CsvField::block_y, CsvField::block_z);
  if (layout_.has(CsvField::grid_x)) {
    set_grid_of_blocks(launch, extents(CsvField::grid_x, CsvField::grid_y, CsvField::grid_z), block);
  } else {
    set_grid_of_threads(
        launch, extents(CsvField::grid_threads_x, CsvField::grid_threads_y, CsvField::grid_threads_z), block);
  }
  launch.registers = sum(CsvField::registers, CsvField::accumulation_registers);
  launch.shared_bytes = sum(CsvField::static_shared, CsvField::dynamic_shared);
  return launch;
}

LaneLabel CsvRecords::amd_queue() const {
  // Unless HIP is traced, rocprofv3 gives every row stream 0.
  const std::string_view stream = values_.text(CsvField::stream);
  if (!stream.empty() && stream != "0") return {"stream", stream};
  return {"queue", values_.text(CsvField::queue)};
}

}  // namespace ks
