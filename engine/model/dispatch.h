// One interval on the timeline: a kernel execution, a copy, a memset, a named range or a graph.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>

#include "engine/base/units.h"
#include "engine/model/measurement.h"

namespace ks {

enum class NameId : std::uint32_t {};
enum class LaneId : std::uint32_t {};
enum class LaunchId : std::uint32_t { none = UINT32_MAX };

enum class Activity : std::uint8_t {
  kernel,
  copy,
  memset,
  range,  ///< Alone among these, it does not keep a device busy.
  graph,  ///< A CUDA graph that was recorded as one block, without its kernels.
};

/// "kernel", "copy", "memset", "range" or "graph".
std::string_view to_string(Activity activity);
std::optional<Activity> parse_activity(std::string_view name);

/// Where a dispatch ran. A lane holds one kind of activity.
struct Lane {
  std::string device;  ///< Unique within a dataset, such as "GPU 0" or "rank 1 GPU 0".
  std::string queue;   ///< Such as "stream 7", or "thread 12" for ranges.
  Activity activity = Activity::kernel;

  bool operator==(const Lane&) const = default;
};

/// The details that many dispatches share. A grid, block or byte count of 0 is unknown.
struct Launch {
  std::array<std::uint32_t, 3> grid{};   ///< In blocks (work-groups), not threads.
  std::array<std::uint32_t, 3> block{};  ///< In threads.
  std::optional<std::uint32_t> registers;
  std::optional<std::uint32_t> shared_bytes;
  std::uint64_t bytes_moved = 0;

  bool operator==(const Launch&) const = default;
};

struct LaneHash {
  std::size_t operator()(const Lane& lane) const;
};

struct LaunchHash {
  std::size_t operator()(const Launch& launch) const;
};

inline constexpr Nanoseconds unknown_time = std::numeric_limits<Nanoseconds>::min();
/// Readers refuse times beyond ± this (146 years), so that the difference of two never overflows.
inline constexpr Nanoseconds max_time = std::numeric_limits<Nanoseconds>::max() / 2;

struct Dispatch {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;
  Nanoseconds queued = unknown_time;  ///< When the host asked for it.
  NameId name{};
  LaneId lane{};
  LaunchId launch = LaunchId::none;
  MeasurementId measurement = MeasurementId::none;

  Nanoseconds duration() const { return end - begin; }
  bool operator==(const Dispatch&) const = default;
};

/// The position that an id stands for.
template <class Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

}  // namespace ks
