// Small traces for tests, written a row at a time.
#pragma once

#include <string>
#include <string_view>

#include "engine/model/dataset.h"

namespace ks::test {

/// What a row has beside its name and times.
struct RowDetails {
  std::string queue = "stream 1";
  std::string device = "GPU 0";
  Activity activity = Activity::kernel;
  Nanoseconds queued = unknown_time;
  std::uint64_t bytes = 0;
  MeasurementId measurement = MeasurementId::none;
};

inline void add_dispatch(Dataset& data, std::string_view name, Nanoseconds begin, Nanoseconds end,
                         const RowDetails& details = {}) {
  DispatchTable& table = data.dispatches;
  table.push_back(
      {begin, end, details.queued, table.names.intern(name),
       table.lanes.intern({details.device, details.queue, details.activity}),
       details.bytes == 0 ? LaunchId::none : table.launches.intern({.bytes_moved = details.bytes}),
       details.measurement});
}

/// From time 0, one kernel of 600 ns in each microsecond.
inline Dataset steady_trace(Nanoseconds count) {
  Dataset data;
  add_dispatch(data, "steady", 0, 600);
  for (Nanoseconds i = 1; i < count; ++i) data.dispatches.push_back({i * 1000, i * 1000 + 600});
  return data;
}

}  // namespace ks::test
