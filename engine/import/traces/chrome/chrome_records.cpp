#include "engine/import/traces/chrome/chrome_records.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/traces/chrome/chrome_values.h"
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
  if (category == "gpu_graph") return Activity::graph;
  return std::nullopt;
}

[[gnu::flatten]] bool is_chrome_cpu_detail(std::string_view category) {
  return category == "ac2g" || category == "python_function";
}

/// PyTorch's, old and new, and ONNX Runtime's.
bool is_chrome_operator_category(std::string_view category) {
  return category == "cpu_op" || category == "Operator" || category == "Node";
}

bool is_chrome_call_category(std::string_view category) {
  return category == "cuda_runtime" || category == "cuda_driver" || category == "Runtime" ||
         category == "CPU";
}

/// Each rank of a merged trace counts its calls on its own. 0 for none.
std::uint64_t chrome_call_id(const ChromeEvent& event, std::string_view correlation) {
  const std::uint64_t id = chrome_count(correlation).value_or(0);
  const std::string_view rank = chrome_rank_label(event.process);
  return id == 0 || rank.empty() ? id : id ^ std::hash<std::string_view>()(rank) << 32U;
}

/// ONNX Runtime files all GPU work under "Kernel", and gives the rest a grid of -1.
Activity onnx_activity(std::string_view name) {
  return contains_ignoring_case(name, "memset") || name == "FillBuffer" ? Activity::memset : Activity::copy;
}

std::string_view first_given(std::string_view first, std::string_view second) {
  return first.empty() ? second : first;
}

std::optional<std::pair<Nanoseconds, Nanoseconds>> host_times(const ChromeEvent& event) {
  const auto begin = parse_scaled(event.start, microsecond_power);
  if (!begin) return std::nullopt;
  return std::pair(
      begin->value,
      begin->value + parse_scaled(event.duration, microsecond_power).value_or(ScaledNumber{}).value);
}

}  // namespace

void ChromeFindings::absorb(ChromeFindings& other) {
  rocprof |= other.rocprof;
  if (advice.empty()) advice = other.advice;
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
  if (is_chrome_operator_category(event.category)) {
    if (findings.advice.empty()) findings.advice = event.category == "Node" ? advice::onnx : advice::pytorch;
    if (event.phase == "X") add_operator(event);
    return;
  }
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
    add_uncategorized(event);
  } else if (is_chrome_call_category(event.category)) {
    add_call(event, parse_chrome_arguments(event));
  } else if (event.category == "Session") {
    findings.advice = advice::onnx;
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
  if (event.category == "user_annotation") {
    row->lane = thread_of(event);
    add_row(*row);
    return;
  }
  if (arguments.grid_x == "-1") activity = onnx_activity(event.name);
  queue_.assign(first_given(first_given(arguments.stream, event.thread), "0"))
      .append(1, chrome_track_mark)
      .append(event.process)
      .append("/")
      .append(event.thread);
  const std::string_view rank = chrome_rank_label(event.process);
  const std::string_view process =
      rank.empty() ? event.process : event.process.substr(event.process.find_last_not_of("0123456789") + 1);
  const std::string_view gpu = first_given(arguments.device, process == "-1" ? "" : process);
  row->lane = rank.empty() ? batch.lane(activity, {"GPU", gpu}, {"stream", queue_})
                           : batch.lane(activity, {fmt::format("{} GPU", rank), gpu}, {"stream", queue_});
  row->launch = batch.launch(chrome_launch(arguments, activity));
  if (const auto call = chrome_call_id(event, arguments.correlation)) row->queued = queued_by_call(call);
  add_row(*row);
}

void ChromeRecords::add_uncategorized(const ChromeEvent& event) {
  const ChromeArguments arguments = parse_chrome_arguments(event);
  if (!xla_.empty()) {
    add_xla(event, arguments);
  } else if (arguments.description.empty()) {
    add_rocprof(event, arguments);
  } else {
    findings.advice = advice::rpd;
    const auto activity = rpd_operation_activity(arguments.description);
    auto row = activity ? timed_row(event, arguments) : std::nullopt;
    if (!activity || !row) return;
    row->lane = batch.lane(*activity, {"GPU", event.process}, {"queue", event.thread});
    add_row(*row);
  }
}

void ChromeRecords::add_xla(const ChromeEvent& event, const ChromeArguments& arguments) {
  const std::uint64_t call = chrome_count(arguments.correlation).value_or(0);
  if (xla_.hosts.contains(event.process)) {
    // A launch is named after its kernel, and a Python frame begins with a dollar sign.
    if (const auto times = host_times(event); times && call != 0) {
      batch.add_host({times->first, times->second, batch.name(event.name), thread_of(event),
                      HostActivity::runtime_call, call});
    } else if (!event.name.starts_with('$')) {
      add_operator(event);
    }
    return;
  }
  // A device's other threads repeat its kernels by module and by operator.
  const auto stream = xla_.streams.find(fmt::format("{}/{}", event.process, event.thread));
  auto row = stream == xla_.streams.end() ? std::nullopt : timed_row(event, arguments);
  if (!row) return;
  const Activity activity = event.name.starts_with("Memcpy")   ? Activity::copy
                            : event.name.starts_with("Memset") ? Activity::memset
                                                               : Activity::kernel;
  row->lane = batch.lane(activity, {"GPU", stream->second.first}, {"stream", stream->second.second});
  row->launch = batch.launch(chrome_launch(arguments, activity));
  if (call != 0) row->queued = queued_by_call(call);
  add_row(*row);
}

void ChromeRecords::add_rocprof(const ChromeEvent& event, const ChromeArguments& arguments) {
  // rocprof gives each kind of event a process of its own.
  constexpr std::uint64_t ranges = 0;
  constexpr std::uint64_t copies = 1;
  constexpr std::uint64_t first_gpu = 6;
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
    row->lane = batch.thread("Host", event.thread);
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

void ChromeRecords::add_call(const ChromeEvent& event, const ChromeArguments& arguments) {
  const auto times = host_times(event);
  if (!times) return;
  // On ROCm, PyTorch may give the grid with the call alone.
  const LaunchId launch =
      arguments.grid.empty() ? LaunchId::none : batch.launch(chrome_launch(arguments, Activity::kernel));
  batch.add_call(event.name, thread_of(event), times->first, times->second,
                 chrome_call_id(event, first_given(arguments.correlation, arguments.call_id)), launch);
}

void ChromeRecords::add_operator(const ChromeEvent& event) {
  if (const auto times = host_times(event))
    batch.add_host({times->first, times->second, batch.name(event.name), thread_of(event),
                    HostActivity::framework_operator});
}

LaneId ChromeRecords::thread_of(const ChromeEvent& event) {
  const std::string_view rank = chrome_rank_label(event.process);
  return rank.empty() ? batch.thread("Host", event.thread)
                      : batch.thread(fmt::format("{} Host", rank), event.thread);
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
