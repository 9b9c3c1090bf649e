#include "engine/import/traces/chrome/chrome_trace.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/base/text.h"
#include "engine/import/input/encoding.h"
#include "engine/import/text/json_escapes.h"
#include "engine/import/traces/chrome/chrome_chunks.h"
#include "engine/import/traces/exact_number.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

constexpr std::string_view event_list_key = "\"traceEvents\"";

/// The position just inside the event list, which is a member of an object or the whole file.
std::optional<std::size_t> find_event_list(std::string_view head) {
  const std::size_t key = head.find(event_list_key);
  const std::size_t from = key == std::string_view::npos ? 0 : key + event_list_key.size();
  const std::size_t open = head.find_first_not_of(" \t\r\n:", from);
  if (open == std::string_view::npos || head[open] != '[') return std::nullopt;
  const bool bare_list =
      trim(head.substr(open + 1)).starts_with('{') && head.find("\"ph\"") != std::string_view::npos;
  return key != std::string_view::npos || bare_list ? std::optional(open + 1) : std::nullopt;
}

/// Finds a member of the outer object by its name, which works even if the rest is not valid.
std::optional<JsonCursor> find_outer_member(const PaddedText& outer, std::string_view name) {
  const std::size_t key = outer.view().find(fmt::format("\"{}\"", name));
  if (key == std::string_view::npos) return std::nullopt;
  JsonCursor json(outer.view().substr(key + name.size() + 2));
  return json.take(':') ? std::optional(json) : std::nullopt;
}

/// Walks an object, and gives the text of one of its members.
bool take_object_member(JsonCursor& json, std::string_view name, std::string_view& text) {
  return json.object(
      [&](std::string_view key) { return key == name ? json.value(text) : json.skip_value(); });
}

/// Reads the members around the event list.
void read_outer_members(const PaddedText& outer, TraceBuilder& builder) {
  Trace& trace = builder.trace();
  std::string_view text;
  if (auto json = find_outer_member(outer, "baseTimeNanoseconds"); json && json->value(text)) {
    trace.clock_offset = parse_scaled(text, 0).value_or(ScaledNumber{}).value;
  }
  if (auto json = find_outer_member(outer, "distributedInfo")) {
    text = {};
    take_object_member(*json, "rank", text);
    trace.rank = parse_integer(text);
  }
  if (auto json = find_outer_member(outer, "deviceProperties")) {
    json->array([&] {
      text = {};
      const bool valid = take_object_member(*json, "name", text);
      builder.note_gpu(unescape_json(text));
      return valid;
    });
  }
}

/// Where processes are named after devices, as in the timeline's export, lanes take the file's names.
void name_chrome_lanes(DispatchTable& table, const ChromeFindings& findings) {
  std::map<std::string, int> uses;
  for (const auto& process : findings.process_names) ++uses[process.second];
  const auto readable = [](const std::string& raw) { return as_utf8(unescape_json(trim(raw))); };
  // A merged trace may number its ranks' processes apart, and leave each with a GPU 0.
  std::map<std::string, std::set<std::string>> users;
  const auto process_of = [](const Lane& lane, std::size_t mark) {
    return lane.queue.substr(mark + 1, lane.queue.find('/', mark) - mark - 1);
  };
  for (const Lane& lane : table.lanes.values()) {
    const std::size_t mark = lane.queue.rfind(chrome_track_mark);
    if (mark != std::string::npos && lane.activity == Activity::kernel)
      users[lane.device].insert(process_of(lane, mark));
  }
  relabel_lanes(table, [&](Lane& lane) {
    const std::size_t mark = lane.queue.rfind(chrome_track_mark);
    if (mark == std::string::npos) return;
    const std::string track = lane.queue.substr(mark + 1);
    if (users[lane.device].size() > 1)
      lane.device.insert(0, fmt::format("process {} ", process_of(lane, mark)));
    lane.queue.resize(mark);
    const auto process = findings.process_names.find(track.substr(0, track.find('/')));
    const auto thread = findings.thread_names.find(track);
    if (findings.labelled_processes || process == findings.process_names.end() ||
        thread == findings.thread_names.end())
      return;
    // The export's launch calls are in a second process called Host.
    if (uses[process->second] > 1 && process->second != "Host") return;
    lane.device = readable(process->second);
    lane.queue = readable(thread->second);
  });
}

/// With both --hip-trace and --hsa-trace, rocprof lists each kernel by its queue and again by its stream.
void drop_second_listing(TraceBuilder& builder) {
  DispatchTable& table = builder.trace().data.dispatches;
  const auto holds_kernels_by = [](std::string_view kind) {
    return [kind](const Lane& lane) {
      return lane.activity == Activity::kernel && lane.queue.starts_with(kind);
    };
  };
  const auto by_stream = holds_kernels_by("stream");
  if (std::ranges::none_of(table.lanes.values(), by_stream) ||
      std::ranges::none_of(table.lanes.values(), holds_kernels_by("queue")))
    return;
  builder.log().note("it lists kernels both by HSA queue and by HIP stream; only the first list is read");
  table.rewrite([&](const Dispatch& row) {
    if (!by_stream(table.lanes[row.lane])) return true;
    --builder.trace().kernel_count;
    builder.trace().kernel_sum_ns -= static_cast<std::uint64_t>(row.duration());
    return false;
  });
}

/// Proton writes an object for each stream, with nothing in it but events and their unit. Returns the
/// position just inside the next such list.
std::optional<std::size_t> find_further_stream(std::string_view first_opening, std::string_view rest) {
  const std::size_t open = rest.find_first_not_of("} \t\r\n");
  const bool is_bare = first_opening.find("displayTimeUnit") != std::string_view::npos &&
                       std::ranges::count(first_opening, ':') == 2;
  if (!is_bare || open == std::string_view::npos || !rest.substr(open).starts_with(first_opening))
    return std::nullopt;
  return open + first_opening.size();
}

}  // namespace

std::optional<Trace> read_chrome_trace(Input& input, const TraceOptions& options) {
  const auto list = find_event_list(input.head());
  if (!list) {
    if (trim(input.head()).starts_with(R"(,{"args":{"name":)") &&
        input.head().find("process_name") != std::string_view::npos)
      input.refuse("it is the stub of rocprof's JSON, and holds no events; open the results.csv beside it");
    return std::nullopt;
  }
  std::string outer(input.head().substr(0, *list));
  const bool bare_list = outer.find(event_list_key) == std::string::npos;
  std::int64_t lines = count_lines(outer);
  input.skip(*list);

  TraceBuilder builder(input, options);
  ChromeFindings findings;
  const XlaTracks xla = find_xla_tracks(input.head());
  const ChunkFormat chunks{&last_chrome_event_start, [&] { return make_chrome_parser(findings, xla); },
                           options.chunk_bytes};
  bool is_closed = read_chunks(input, chunks, builder, lines);
  for (int lists = 1; is_closed && lists < limits::csv_tables; ++lists) {
    const auto next = find_further_stream(outer, input.head());
    if (!next) break;
    lines += count_lines(input.head().substr(0, *next));
    input.skip(*next);
    is_closed = read_chunks(input, chunks, builder, lines);
  }
  // The format allows a bare list to lack its closing bracket.
  if (!is_closed && !bare_list) {
    builder.log().note(
        fmt::format("the file is cut off at line {}; the events before that are read", lines + 1),
        Loss::failed);
  }
  if (input.head().find(event_list_key) != std::string_view::npos) {
    builder.log().note("a second trace follows the first, and is not read; give each a file of its own",
                       Loss::failed);
  } else {
    outer += input.head();
  }
  if (!xla.empty()) findings.advice = advice::xla;
  if (findings.advice.empty())
    findings.advice = outer.find("schemaVersion") == std::string::npos ? advice::chrome : advice::pytorch;
  read_outer_members(PaddedText(std::move(outer)), builder);

  name_chrome_lanes(builder.trace().data.dispatches, findings);
  if (findings.rocprof) {
    builder.trace().clock = TraceClock::machine;
    drop_second_listing(builder);
    return builder.finish("rocprof-json", advice::rocprof);
  }
  return builder.finish("chrome-json", findings.advice);
}

}  // namespace ks
