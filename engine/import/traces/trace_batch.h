// The records that one thread has read and not yet handed to a TraceBuilder.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/traces/cached_interner.h"
#include "engine/import/traces/spelling_cache.h"
#include "engine/import/traces/trace.h"
#include "engine/import/warning_log.h"

namespace ks {

/// A device or a queue as a file gives it. {"GPU", "3"} is "GPU 3"; an id that is no number stands alone.
struct LaneLabel {
  std::string_view kind;
  std::string_view id;
};

/// A runtime call or an operator, with the ids of its batch.
struct HostRecord {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;
  NameId name{};
  LaneId thread{};  ///< From TraceBatch::thread().
  HostActivity activity = HostActivity::runtime_call;
  /// Above 0 for a call that puts work on a GPU.
  std::uint64_t correlation = 0;
  LaunchId launch = LaunchId::none;
};

/// Names stay as the file spells them. Each is decoded once, by the builder, and not once a row.
class TraceBatch {
 public:
  using Decode = std::string (*)(std::string_view raw);

  /// `decode` undoes the format's quoting.
  explicit TraceBatch(Decode decode = nullptr) : decode_(decode) {}

  NameId name(std::string_view raw) { return names_.intern(raw); }
  LaneId lane(Activity activity, LaneLabel device, LaneLabel queue);
  /// Also the lane of the thread's ranges.
  LaneId thread(std::string_view host, std::string_view id) {
    return lane(Activity::range, {{}, host}, {"thread", id});
  }
  LaunchId launch(const Launch& details) {
    return details == Launch{} ? LaunchId::none : launches_.intern(details);
  }
  /// The same for a launch that follows from `spelling` alone. `read` is spared if that was seen before.
  template <class Read>
  LaunchId launch(std::string_view spelling, Read read) {
    return launch_spellings_.find(spelling, [&] { return launch(read()); });
  }

  /// Skips the row, with a warning, if its times cannot be true. `line` is called only for a warning.
  template <class Line>
  void add(const Dispatch& row, Line line) {
    const bool usual = row.begin >= 0 && row.end <= max_time && row.end >= row.begin &&
                       row.duration() <= longest_usual_duration;
    // push_back() would copy the row through memory, and wait there for its fields to be written.
    if (usual || admit_unusual(row, line())) rows_.emplace_back() = row;
  }
  void add_host(const HostRecord& record) { host_records_.push_back(record); }
  /// Only a function that launches work keeps its correlation id.
  void add_call(std::string_view function, LaneId thread, Nanoseconds begin, Nanoseconds end,
                std::uint64_t correlation, LaunchId launch = LaunchId::none);
  WarningLog& log() { return log_; }

  /// Forgets records and warnings. Of the ids given out before, only those of lanes stay valid.
  void clear();

 private:
  friend class TraceBuilder;

  static constexpr Nanoseconds longest_usual_duration = 3'600'000'000'000;

  bool admit_unusual(Dispatch row, std::int64_t line);
  Activity activity(LaneId lane) const { return static_cast<Activity>(lane_keys_[lane].front()); }
  std::string decoded_text(std::string_view raw) const;
  std::string decoded_name(NameId name, Activity activity) const;
  Lane decoded_lane(LaneId lane) const;

  Decode decode_;
  std::vector<Dispatch> rows_;
  std::vector<HostRecord> host_records_;
  WarningLog log_;

  CachedInterner<NameId, std::string, std::string_view> names_;
  CachedInterner<LaneId, std::string, std::string_view> lane_keys_;
  CachedInterner<LaunchId, Launch, Launch, LaunchHash> launches_;
  SpellingCache<LaunchId> launch_spellings_;
  std::string lane_key_;

  /// The builder's id for each of this batch's, or `unmapped`.
  static constexpr std::uint32_t unmapped = UINT32_MAX;
  std::vector<std::uint32_t> name_map_;
  std::vector<std::uint32_t> lane_map_;
  std::vector<std::uint32_t> launch_map_;
  std::vector<std::uint32_t> host_name_map_;
  std::vector<std::uint32_t> call_lane_map_;
  std::vector<std::uint32_t> operator_lane_map_;
};

}  // namespace ks
