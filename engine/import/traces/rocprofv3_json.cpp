#include "engine/import/traces/rocprofv3_json.h"

#include <fmt/format.h>

#include <map>

#include "engine/base/text.h"
#include "engine/import/text/json_escapes.h"
#include "engine/import/traces/chrome/chrome_values.h"
#include "engine/import/traces/chrome/json_cursor.h"
#include "engine/import/traces/trace_builder.h"
#include "engine/import/traces/vocabulary.h"

namespace ks {
namespace {

constexpr std::string_view rocprofv3_json_key = "rocprofiler-sdk-tool";

/// A JSON value as a view of its text, which is walked at each look-up. Whatever is missing is empty.
class JsonText {
 public:
  JsonText() = default;
  /// `rest` runs to the end of the padded text, so that a value that is cut off still gives its start.
  explicit JsonText(std::string_view rest) : rest_(rest) {}

  JsonText operator[](std::string_view name) const {
    JsonText member;
    if (rest_.empty()) return member;
    JsonCursor json(rest_);
    json.object([&](std::string_view key) {
      if (key == name) member = at(json);
      return key != name && json.skip_value();
    });
    return member;
  }

  /// Visits only whole elements. Returns false if the list is not whole.
  template <class Visit>
  bool for_each(Visit visit) const {
    if (rest_.empty()) return true;
    JsonCursor json(rest_);
    return json.array([&] {
      const JsonText element = at(json);
      if (!json.skip_value()) return false;
      visit(element);
      return true;
    });
  }

  std::string_view text() const {
    std::string_view value;
    return !rest_.empty() && JsonCursor(rest_).value(value) ? value : "";
  }
  std::uint64_t count() const { return chrome_count(text()).value_or(0); }
  Extents extents() const { return {(*this)["x"].count(), (*this)["y"].count(), (*this)["z"].count()}; }

 private:
  JsonText at(const JsonCursor& json) const {
    return JsonText({json.position(), rest_.data() + rest_.size()});
  }

  std::string_view rest_;
};

class Rocprofv3Process {
 public:
  /// `number` tells this process from the others of the file, and is 0 if there are none.
  Rocprofv3Process(JsonText process, std::uint64_t number, TraceBuilder& builder)
      : records_(process["buffer_records"]),
        number_(number),
        prefix_(number > 0 ? fmt::format("process {} ", number) : ""),
        builder_(builder) {
    constexpr std::uint64_t gpu_type = 2;
    process["agents"].for_each([&](JsonText agent) {
      if (agent["type"].count() != gpu_type) return;
      gpus_[agent["id"]["handle"].count()] =
          fmt::format("{}GPU {}", prefix_, agent["logical_node_type_id"].count());
      builder.note_gpu(unescape_json(agent["product_name"].text()));
    });
    process["kernel_symbols"].for_each([&](JsonText symbol) {
      const std::string_view name = symbol["formatted_kernel_name"].text();
      symbols_[symbol["kernel_id"].count()] = {
          name.empty() ? symbol["kernel_name"].text() : name,
          symbol["arch_vgpr_count"].count() + symbol["accum_vgpr_count"].count()};
    });
    const JsonText strings = process["strings"];
    strings["buffer_records"].for_each([&](JsonText kind) {
      auto& names = operations_.emplace_back();
      kind["operations"].for_each([&](JsonText name) { names.push_back(name.text()); });
    });
    strings["marker_api"].for_each(
        [&](JsonText marker) { messages_[marker["key"].count()] = marker["value"].text(); });
  }

  void read() {
    read_records("kernel_dispatch", &Rocprofv3Process::add_kernel);
    read_records("memory_copy", &Rocprofv3Process::add_copy);
    read_records("hip_api", &Rocprofv3Process::add_call);
    read_records("marker_api", &Rocprofv3Process::add_range);
  }

 private:
  void read_records(std::string_view kind, void (Rocprofv3Process::*add)(JsonText, Dispatch)) {
    constexpr std::size_t batch_size = 4096;
    std::size_t count = 0;
    records_[kind].for_each([&](JsonText record) {
      const auto time = [&](std::string_view key) { return static_cast<Nanoseconds>(record[key].count()); };
      const Dispatch row{time("start_timestamp"), time("end_timestamp")};
      if (row.begin == 0) {
        batch_.log().add(0, fmt::format("a record of {} lacks a timestamp; skipped", kind));
      } else {
        (this->*add)(record, row);
      }
      if (++count % batch_size == 0) builder_.take(batch_);
    });
    builder_.take(batch_);
  }

  void add_kernel(JsonText record, Dispatch row) {
    const JsonText details = record["dispatch_info"];
    const auto& [name, registers] = symbols_[details["kernel_id"].count()];
    Launch launch{.shared_bytes = launch_figure(details["group_segment_size"].count())};
    if (registers > 0) launch.registers = launch_figure(registers);
    set_grid_of_threads(launch, details["grid_size"].extents(), details["workgroup_size"].extents());
    row.name = batch_.name(name);
    row.launch = batch_.launch(launch);
    add_gpu_work(record, row, Activity::kernel, details["agent_id"], details["queue_id"]["handle"].text());
  }

  void add_copy(JsonText record, Dispatch row) {
    const std::string_view direction = operation_of(record);
    row.name = batch_.name(direction);
    row.launch = batch_.launch({.bytes_moved = record["bytes"].count()});
    const JsonText source = record["src_agent_id"];
    add_gpu_work(record, row, Activity::copy,
                 gpus_.contains(source["handle"].count()) ? source : record["dst_agent_id"], {});
  }

  void add_gpu_work(JsonText record, Dispatch row, Activity activity, JsonText agent,
                    std::string_view queue) {
    const std::uint64_t handle = agent["handle"].count();
    const auto gpu = gpus_.find(handle);
    const JsonText stream = record["stream_id"]["handle"];
    row.lane = batch_.lane(
        activity, {{}, gpu == gpus_.end() ? fmt::format("{}Agent {}", prefix_, handle) : gpu->second},
        stream.count() > 0 ? LaneLabel{"stream", stream.text()} : LaneLabel{"queue", queue});
    if (const std::uint64_t call = call_id(record)) row.queued = queued_by_call(call);
    batch_.add(row, [] { return 0; });
  }

  void add_call(JsonText record, Dispatch row) {
    batch_.add_call(operation_of(record), thread_of(record), row.begin, row.end, call_id(record));
  }

  void add_range(JsonText record, Dispatch row) {
    const auto message = messages_.find(record["correlation_id"]["internal"].count());
    row.name = batch_.name(message == messages_.end() ? operation_of(record) : message->second);
    row.lane = thread_of(record);
    batch_.add(row, [] { return 0; });
  }

  LaneId thread_of(JsonText record) { return batch_.thread(prefix_ + "Host", record["thread_id"].text()); }

  std::uint64_t call_id(JsonText record) const {
    const std::uint64_t id = record["correlation_id"]["internal"].count();
    return id == 0 ? 0 : number_ << 44U ^ id;
  }

  std::string_view operation_of(JsonText record) const {
    const std::uint64_t kind = record["kind"].count();
    const std::uint64_t operation = record["operation"].count();
    return kind < operations_.size() && operation < operations_[kind].size() ? operations_[kind][operation]
                                                                             : "";
  }

  JsonText records_;
  std::uint64_t number_;
  std::string prefix_;
  TraceBuilder& builder_;
  TraceBatch batch_{&unescape_json};
  std::map<std::uint64_t, std::string> gpus_;
  /// The name and the registers.
  std::map<std::uint64_t, std::pair<std::string_view, std::uint64_t>> symbols_;
  std::vector<std::vector<std::string_view>> operations_;
  std::map<std::uint64_t, std::string_view> messages_;
};

}  // namespace

std::optional<Trace> read_rocprofv3_json(Input& input, const TraceOptions& options) {
  const std::string_view start = trim(input.head()).substr(0, 128);
  if (!start.starts_with('{') || start.find(rocprofv3_json_key) == std::string_view::npos)
    return std::nullopt;
  auto text = input.read_text(limits::whole_trace_bytes);
  if (!text) {
    input.refuse(fmt::format(
        "it is larger than the limit of {} MiB for rocprofv3's JSON; open its rocpd or CSV output",
        limits::whole_trace_bytes / limits::mebibyte));
  }
  const PaddedText padded(std::move(*text));
  std::vector<JsonText> processes;
  const bool is_whole =
      JsonText(padded.view())[rocprofv3_json_key].for_each([&](JsonText one) { processes.push_back(one); });

  TraceBuilder builder(input, options);
  if (!is_whole) {
    builder.log().note("rocprofv3's JSON is cut off or not valid; the records before that are read",
                       Loss::failed);
    if (processes.empty()) processes.emplace_back(padded.view().substr(padded.view().find('[') + 1));
  }
  for (std::size_t i = 0; i < processes.size(); ++i)
    Rocprofv3Process(processes[i], processes.size() > 1 ? i + 1 : 0, builder).read();
  builder.trace().clock = TraceClock::machine;
  return builder.finish("rocprofv3-json", advice::rocprof);
}

}  // namespace ks
