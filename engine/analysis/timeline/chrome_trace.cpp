#include "engine/analysis/timeline/chrome_trace.h"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <queue>
#include <tuple>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/selection/dispatch_filter.h"
#include "engine/base/error.h"
#include "engine/base/escape.h"
#include "engine/base/text.h"

namespace ks {
namespace {

constexpr std::array chrome_categories{"kernel", "gpu_memcpy", "gpu_memset", "gpu_user_annotation",
                                       "gpu_graph"};

std::string chrome_string(const std::string& text) {
  return printable_json(nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

std::string chrome_launch_arguments(const Launch& launch) {
  std::string text;
  if (launch.grid[0] != 0) text += fmt::format(R"(,"grid":[{}])", fmt::join(launch.grid, ","));
  if (launch.block[0] != 0) text += fmt::format(R"(,"block":[{}])", fmt::join(launch.block, ","));
  if (launch.registers) text += fmt::format(R"(,"registers per thread":{})", *launch.registers);
  if (launch.shared_bytes) text += fmt::format(R"(,"shared memory":{})", *launch.shared_bytes);
  if (launch.bytes_moved != 0) text += fmt::format(R"(,"bytes":{})", launch.bytes_moved);
  return text;
}

/// The 7 of "stream 7".
std::optional<std::int64_t> trailing_number(std::string_view name) {
  const auto words = split_words(name);
  return words.empty() ? std::nullopt : parse_integer(words.back());
}

/// Gives each interval, in order of begin, the first track that is free.
class FreeTracks {
 public:
  std::size_t take(const Dispatch& row) {
    for (; !taken_.empty() && taken_.top().first <= row.begin; taken_.pop()) free_.push(taken_.top().second);
    if (free_.empty()) free_.push(taken_.size());
    const std::size_t track = free_.top();
    free_.pop();
    taken_.emplace(row.end, track);
    return track;
  }

 private:
  template <class Value>
  using MinHeap = std::priority_queue<Value, std::vector<Value>, std::greater<>>;

  MinHeap<std::pair<Nanoseconds, std::size_t>> taken_;
  MinHeap<std::size_t> free_;
};

class ChromeTraceWriter {
 public:
  ChromeTraceWriter(const DispatchTable& table, const std::function<void(std::string_view)>& write,
                    std::stop_token stop)
      : table_(table), write_(write), stop_(std::move(stop)) {
    for (const auto& name : table.names.values()) names_.push_back(chrome_string(full_kernel_name(name)));
    for (const auto& launch : table.launches.values()) launches_.push_back(chrome_launch_arguments(launch));
    for (const auto& lane : table.lanes.values()) devices_.intern(lane.device);
  }

  void write(const DispatchFilter& filter) {
    std::vector<std::vector<std::uint32_t>> lane_rows(table_.lanes.size());
    std::uint32_t position = 0;
    table_.for_each([&](const Dispatch& row) {
      if (filter.passes(row)) lane_rows[index_of(row.lane)].push_back(position);
      base_ = std::min({base_, row.begin, row.queued == unknown_time ? row.begin : row.queued});
      ++position;
    });
    if (table_.empty()) base_ = 0;
    // Readers hold times as doubles, which cannot count nanoseconds from the epoch.
    text_ = fmt::format(
        R"({{"schemaVersion":1,"displayTimeUnit":"ns","baseTimeNanoseconds":{},"traceEvents":[)", base_);
    for (std::size_t i = 0; i < devices_.size(); ++i) write_name("process_name", i, 0, devices_.values()[i]);
    for (std::size_t i = 0; i < lane_rows.size(); ++i)
      write_lane(static_cast<LaneId>(i), std::move(lane_rows[i]));
    if (has_launch_calls_) write_name("process_name", devices_.size(), 0, "Host");
    write_(text_ + "\n]}\n");
  }

 private:
  void write_lane(LaneId id, std::vector<std::uint32_t> rows) {
    const auto is_earlier = [&](std::uint32_t a, std::uint32_t b) {
      return std::tie(table_[a].begin, table_[b].end) < std::tie(table_[b].begin, table_[a].end);
    };
    if (!std::ranges::is_sorted(rows, is_earlier)) std::ranges::stable_sort(rows, is_earlier);
    const Lane& lane = table_.lanes[id];
    const std::size_t process = devices_.intern(lane.device);
    const std::string place = fmt::format(R"("device":{},"stream":{})", process,
                                          trailing_number(lane.queue).value_or(index_of(id)));
    FreeTracks tracks;
    std::vector<std::size_t> threads;
    for (const std::uint32_t position : rows) {
      const std::size_t track = tracks.take(table_[position]);
      if (track == threads.size()) {
        threads.push_back(++thread_count_);
        write_name("thread_name", process, threads.back(), lane.queue);
      }
      write_row(position, process, threads[track], place);
    }
  }

  void write_row(std::size_t position, std::size_t process, std::size_t thread, const std::string& place) {
    const Dispatch& row = table_[position];
    start_slice(chrome_categories.at(index_of(table_.activity(row))), names_[index_of(row.name)], process,
                thread, row.begin, row.duration());
    text_ += place;
    if (row.launch != LaunchId::none) text_ += launches_[index_of(row.launch)];
    if (row.queued != unknown_time) {
      has_launch_calls_ = true;
      const std::string correlation = fmt::format(FMT_COMPILE(R"("correlation":{})"), position + 1);
      text_.append(",").append(correlation).append("}}");
      start_slice("cuda_runtime", R"("Launch")", devices_.size(), 0, row.queued, 0);
      text_ += correlation;
    }
    text_ += "}}";
  }

  void start_slice(std::string_view category, std::string_view name, std::size_t process, std::size_t thread,
                   Nanoseconds begin, Nanoseconds duration) {
    const Nanoseconds time = begin - base_;
    start_event();
    text_ += fmt::format(
        FMT_COMPILE(
            R"({{"ph":"X","cat":"{}","name":{},"pid":{},"tid":{},"ts":{}.{:03},"dur":{}.{:03},"args":{{)"),
        category, name, process, thread, time / 1000, time % 1000, duration / 1000, duration % 1000);
  }

  void write_name(std::string_view kind, std::size_t process, std::size_t thread, const std::string& name) {
    start_event();
    text_ += fmt::format(R"({{"ph":"M","name":"{}","pid":{},"tid":{},"args":{{"name":{}}}}})", kind, process,
                         thread, chrome_string(name));
  }

  void start_event() {
    constexpr std::size_t piece_bytes = 1 << 20;
    if (text_.size() >= piece_bytes) {
      if (stop_.stop_requested()) throw Cancelled();
      write_(text_);
      text_.clear();
    }
    text_ += std::exchange(is_first_event_, false) ? "\n" : ",\n";
  }

  const DispatchTable& table_;
  const std::function<void(std::string_view)>& write_;
  std::stop_token stop_;
  std::vector<std::string> names_;
  std::vector<std::string> launches_;
  Interner<std::size_t, std::string> devices_;
  Nanoseconds base_ = max_time;
  std::size_t thread_count_ = 0;
  bool has_launch_calls_ = false;
  bool is_first_event_ = true;
  std::string text_;
};

}  // namespace

void write_chrome_trace(const Dataset& data, const Filter& filter,
                        const std::function<void(std::string_view)>& write, const std::stop_token& stop) {
  ChromeTraceWriter(data.dispatches, write, stop).write(DispatchFilter(filter, data));
}

}  // namespace ks
