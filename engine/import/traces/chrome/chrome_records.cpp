#include "engine/import/traces/chrome/chrome_records.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/traces/exact_number.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

constexpr int microsecond_power = 3;

[[gnu::flatten]] std::optional<Activity> pytorch_activity(std::string_view category) {
  if (category == "kernel" || category == "Kernel") return Activity::kernel;
  if (category == "gpu_memcpy" || category == "Memcpy") return Activity::copy;
  if (category == "gpu_memset" || category == "Memset") return Activity::memset;
  if (category == "user_annotation" || category == "gpu_user_annotation") return Activity::range;
  return std::nullopt;
}

[[gnu::flatten]] bool is_chrome_cpu_detail(std::string_view category) {
  return category == "cpu_op" || category == "ac2g" || category == "python_function";
}

bool is_chrome_call_category(std::string_view category) {
  return category == "cuda_runtime" || category == "cuda_driver" || category == "Runtime" ||
         category == "CPU";
}

/// Tools that rewrite JSON may turn 128 into 128.0.
std::optional<std::uint64_t> chrome_count(std::string_view text) {
  if (const auto digits = parse_digits(text); digits || text.empty()) return digits;
  const auto number = parse_scaled(text, 0);
  if (!number || number->value < 0) return std::nullopt;
  return number->value;
}

/// "[128, 1, 1]".
Extents chrome_extents(std::string_view text) {
  Extents extents{};
  for (std::uint64_t& extent : extents) {
    if (text.empty()) break;
    text.remove_prefix(1);
    const auto end = std::ranges::find_if(text, [](char c) { return c == ',' || c == ']'; });
    extent = chrome_count(trim({text.begin(), end})).value_or(0);
    text = {end, text.end()};
  }
  return extents;
}

Launch chrome_launch(const ChromeArguments& arguments, Activity activity) {
  Launch launch;
  launch.bytes_moved = chrome_count(arguments.bytes).value_or(0);
  if (activity != Activity::kernel) return launch;
  if (const auto threads = chrome_count(arguments.grid_threads)) {
    set_grid_of_threads(launch, {*threads, 1, 1}, {chrome_count(arguments.block_threads).value_or(0), 1, 1});
  } else {
    set_grid_of_blocks(launch, chrome_extents(arguments.grid), chrome_extents(arguments.block));
  }
  if (const auto registers = chrome_count(arguments.registers)) {
    launch.registers = launch_figure(*registers + chrome_count(arguments.accumulation_registers).value_or(0));
  }
  launch.shared_bytes = launch_figure(chrome_count(arguments.shared_bytes));
  return launch;
}

std::string_view first_given(std::string_view first, std::string_view second) {
  return first.empty() ? second : first;
}

}  // namespace

void ChromeFindings::absorb(ChromeFindings& other) {
  rocprof |= other.rocprof;
  labelled_processes |= other.labelled_processes;
  process_names.merge(other.process_names);
  thread_names.merge(other.thread_names);
}

void ChromeRecords::start_chunk(std::string_view chunk) {
  batch.clear();
  findings = {};
  counted_to_ = chunk.data();
  line_ = 1;
}

void ChromeRecords::add(const ChromeEvent& event, const char* position) {
  // Most events are of these kinds.
  if (is_chrome_cpu_detail(event.category)) return;
  position_ = position;
  const auto activity = pytorch_activity(event.category);
  if (event.phase != "X") {
    if (event.phase == "M") add_metadata(event);
    if (activity && (event.phase == "B" || event.phase == "b" || event.phase.empty())) {
      warn(position,
           fmt::format(R"({} is no complete event ("ph": "X"); skipped)", quoted_excerpt(event.name)));
    }
  } else if (activity) {
    add_pytorch(event, *activity);
  } else if (event.category.empty()) {
    add_rocprof(event);
  } else if (is_chrome_call_category(event.category) && is_launch_call(event.name)) {
    add_call(event);
  } else {
    add_rocprofv2(event);
  }
}

void ChromeRecords::add_metadata(const ChromeEvent& event) {
  const auto name = [&] { return std::string(parse_chrome_arguments(event).name); };
  if (event.name == "process_labels") findings.labelled_processes = true;
  if (event.name == "process_name") findings.process_names.emplace(event.process, name());
  if (event.name == "thread_name") {
    findings.thread_names.emplace(fmt::format("{}/{}", event.process, event.thread), name());
  }
}

void ChromeRecords::add_pytorch(const ChromeEvent& event, Activity activity) {
  const ChromeArguments arguments = parse_chrome_arguments(event);
  auto row = timed_row(event, arguments);
  if (!row) return;
  if (row->begin == 0 && row->end == 0 && !arguments.external_id.empty()) {
    warn(position_, fmt::format("the timestamps of {} are 0; skipped", quoted_excerpt(event.name)));
    return;
  }
  const bool on_host = event.category == "user_annotation";
  const std::string_view queue = on_host ? event.thread : first_given(arguments.stream, event.thread);
  queue_.assign(first_given(queue, "0"))
      .append(1, chrome_track_mark)
      .append(event.process)
      .append("/")
      .append(event.thread);
  const LaneLabel device =
      on_host ? LaneLabel{"Host", {}} : LaneLabel{"GPU", first_given(arguments.device, event.process)};
  row->lane = batch.lane(activity, device, {on_host ? "thread" : "stream", queue_});
  row->launch = batch.launch(chrome_launch(arguments, activity));
  if (const auto correlation = chrome_count(arguments.correlation))
    row->queued = queued_by_call(*correlation);
  add_row(*row);
}

void ChromeRecords::add_rocprof(const ChromeEvent& event) {
  // rocprof gives each kind of event a process of its own.
  constexpr std::uint64_t ranges = 0;
  constexpr std::uint64_t copies = 1;
  constexpr std::uint64_t first_gpu = 6;
  const ChromeArguments arguments = parse_chrome_arguments(event);
  const auto section = chrome_count(event.process);
  if (arguments.begin_ns.empty() || !section) return;
  findings.rocprof = true;
  if (*section > copies && *section < first_gpu && arguments.device.empty()) return;

  const auto activity = *section == ranges ? Activity::range : hip_operation_activity(event.name);
  if (!activity) {
    batch.log().note("barriers and markers are left out");
    return;
  }
  const Activity kind = *section == copies && *activity == Activity::kernel ? Activity::copy : *activity;
  auto row = timed_row(event, arguments);
  if (!row) return;
  if (row->begin == 0 && row->end == 0) {
    warn(position_, fmt::format("the timestamps of {} are 0; skipped", quoted_excerpt(event.name)));
    return;
  }
  if (kind == Activity::range) {
    row->lane = batch.lane(kind, {"Host", {}}, {"thread", event.thread});
  } else {
    const LaneLabel queue = arguments.stream.empty() ? LaneLabel{"queue", arguments.queue}
                                                     : LaneLabel{"stream", arguments.stream};
    row->lane = batch.lane(kind, {"GPU", arguments.device}, queue);
  }
  row->launch = batch.launch(chrome_launch(arguments, kind));
  if (const auto queued = parse_scaled(arguments.dispatch_ns, 0); queued && queued->value != 0)
    row->queued = queued->value;
  add_row(*row);
}

void ChromeRecords::add_rocprofv2(const ChromeEvent& event) {
  const bool kernel = equals_ignoring_case(event.category, "gpu");
  if (!kernel && event.category != "COPY" && event.category != "HIPBLITKERNELS") return;
  const ChromeArguments arguments = parse_chrome_arguments(event);
  // A browser's traces have a category "gpu" too.
  const auto correlation = chrome_count(arguments.call_id);
  if (!correlation) return;
  findings.rocprof = true;
  batch.log().note("rocprofv2 cuts the times in its JSON to whole microseconds; its CSV has nanoseconds");

  const auto activity = event.category == "COPY" ? Activity::copy : hip_operation_activity(event.name);
  if (!activity) batch.log().note("barriers and markers are left out");
  auto row = activity ? timed_row(event, arguments) : std::nullopt;
  if (!row) return;
  // The thread of a kernel is its GPU's id plus one. Copies name no GPU.
  const auto thread = kernel ? chrome_count(event.thread) : std::nullopt;
  row->lane = batch.lane(*activity, {"GPU", thread > 0U ? std::to_string(*thread - 1) : ""}, {"queue", {}});
  row->queued = queued_by_call(*correlation);
  add_row(*row);
}

void ChromeRecords::add_call(const ChromeEvent& event) {
  const ChromeArguments arguments = parse_chrome_arguments(event);
  const auto correlation = chrome_count(first_given(arguments.correlation, arguments.call_id));
  const auto time = parse_scaled(event.start, microsecond_power);
  if (correlation && time) batch.add_call({*correlation, time->value});
}

std::optional<Dispatch> ChromeRecords::timed_row(const ChromeEvent& event, const ChromeArguments& arguments) {
  const bool exact = !arguments.begin_ns.empty() && !arguments.end_ns.empty();
  const std::string_view first_text = exact ? arguments.begin_ns : event.start;
  const std::string_view second_text = exact ? arguments.end_ns : event.duration;
  const auto first = parse_scaled(first_text, exact ? 0 : microsecond_power);
  const auto second = parse_scaled(second_text, exact ? 0 : microsecond_power);
  if (!first || !second) {
    const std::string_view key = first ? (exact ? "EndNs" : "dur") : (exact ? "BeginNs" : "ts");
    warn(position_, fmt::format("{} has {} {}, which is no time; skipped", quoted_excerpt(event.name), key,
                                quoted_excerpt(first ? second_text : first_text)));
    return std::nullopt;
  }
  return Dispatch{.begin = first->value,
                  .end = exact ? second->value : first->value + second->value,
                  .name = batch.name(event.name)};
}

void ChromeRecords::add_row(const Dispatch& row) {
  batch.add(row, [this] { return line_at(position_); });
}

std::int64_t ChromeRecords::line_at(const char* position) {
  line_ += count_lines({counted_to_, position});
  counted_to_ = position;
  return line_;
}

}  // namespace ks
