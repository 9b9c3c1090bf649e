// Traces with a host side for tests, written as the program would run: one thing after another.
#pragma once

#include <string>
#include <vector>

#include "tests/support/trace_builder.h"

namespace ks::test {

struct ScriptedLaunches {
  int count = 1;
  std::uint32_t grid = 0;
  Nanoseconds pause = 0;  ///< After each.
  Activity activity = Activity::kernel;
  /// From the outside in.
  std::vector<std::string> operators;
};

/// Each launch takes its call 10 ns, and begins as that call does.
class TraceScript {
 public:
  TraceScript& run(const std::string& name, Nanoseconds duration, const ScriptedLaunches& launches = {}) {
    DispatchTable& table = data.dispatches;
    for (int i = 0; i < launches.count; ++i) {
      HostEventId parent = HostEventId::none;
      for (const std::string& outer : launches.operators)
        parent = add_event(outer, 10, HostActivity::framework_operator, parent);
      data.host.links.push_back({add_event("cudaLaunchKernel", 10, HostActivity::runtime_call, parent),
                                 static_cast<DispatchId>(table.size())});
      table.push_back({now_, now_ + duration, now_, table.names.intern(name),
                       table.lanes.intern({"GPU 0", "stream 1", launches.activity}),
                       launches.grid == 0 ? LaunchId::none
                                          : table.launches.intern({{launches.grid, 1, 1}, {128, 1, 1}})});
      now_ += duration + launches.pause;
    }
    return *this;
  }

  /// An operator that launches nothing, while the GPU waits.
  TraceScript& stall(const std::string& name, Nanoseconds duration) {
    add_event(name, duration, HostActivity::framework_operator, HostEventId::none);
    now_ += duration;
    return *this;
  }

  TraceScript& begin_range() {
    open_ranges_.push_back(now_);
    return *this;
  }
  TraceScript& end_range(const std::string& name) {
    add_dispatch(data, name, open_ranges_.back(), now_, {"thread 1", "Host", Activity::range});
    open_ranges_.pop_back();
    return *this;
  }

  Dataset data;

 private:
  HostEventId add_event(const std::string& name, Nanoseconds duration, HostActivity activity,
                        HostEventId parent) {
    HostEvents& host = data.host;
    host.events.push_back({now_, now_ + duration, host.names.intern(name),
                           host.lanes.intern({"Host", "thread 1", activity}), parent});
    return static_cast<HostEventId>(host.events.size() - 1);
  }

  Nanoseconds now_ = 0;
  std::vector<Nanoseconds> open_ranges_;
};

}  // namespace ks::test
