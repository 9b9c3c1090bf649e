// The made-up trace that the timeline's benchmarks share, and the view they show it in.
#pragma once

#include <fmt/format.h>

#include <QApplication>
#include <QSplitter>
#include <algorithm>
#include <array>
#include <random>

#include "app/commands/frame/offscreen.h"
#include "engine/base/stopwatch.h"
#include "engine/model/dataset.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/timeline_canvas.h"
#include "widgets/timeline/timeline_view.h"

namespace ks::bench {

/// Two devices of 8 streams, 64 kernels of 2 to 260 µs, with launch times and bytes, at epoch timestamps.
/// Rows come in order of their end, as profilers report them.
class TraceGenerator {
 public:
  static constexpr std::uint32_t lane_count = 16;
  static constexpr std::uint32_t kernel_count = 64;

  TraceGenerator() {
    for (std::uint32_t lane = 0; lane < lane_count; ++lane)
      running_[lane] = after(1'700'000'000'000'000'000, lane);
  }

  Dataset next(std::size_t count) {
    Dataset data;
    DispatchTable& table = data.dispatches;
    data.devices = {{"GPU 0", 3.35e12, 3e12}, {"GPU 1", 3.35e12, 3e12}};
    for (std::uint32_t i = 0; i < lane_count; ++i)
      table.lanes.intern({fmt::format("GPU {}", i / 8), fmt::format("stream {}", i % 8)});
    for (std::uint32_t i = 0; i < kernel_count; ++i) {
      table.names.intern(fmt::format("void lib::tile_kernel<float, {}>(float*, int)", i));
      table.launches.intern(
          {{i + 1, 1, 1}, {256, 1, 1}, 32, 0, static_cast<std::uint64_t>(300 * typical_duration(i))});
    }
    for (std::size_t i = 0; i < count; ++i) {
      Dispatch& first = *std::ranges::min_element(running_, {}, &Dispatch::end);
      table.push_back(first);
      first = after(first.end, index_of(first.lane));
    }
    return data;
  }

 private:
  static Nanoseconds typical_duration(std::uint32_t kernel) { return Nanoseconds{2000} << (kernel % 7); }
  Nanoseconds below(Nanoseconds limit) { return static_cast<Nanoseconds>(random_() % limit); }

  Dispatch after(Nanoseconds time, std::size_t lane) {
    const auto kernel = static_cast<std::uint32_t>(below(kernel_count));
    const Nanoseconds begin = time + below(below(8) == 0 ? 400'000 : 10'000);
    const Nanoseconds duration = typical_duration(kernel) + below(typical_duration(kernel));
    return {begin,
            begin + duration,
            begin - 4000 - below(16'000),
            static_cast<NameId>(kernel),
            static_cast<LaneId>(lane),
            static_cast<LaunchId>(kernel)};
  }

  std::mt19937_64 random_{1};
  std::array<Dispatch, lane_count> running_;
};

/// The canvas gets the whole height, which is the most work.
struct ShownTimeline {
  ShownTimeline() {
    view.resize(1920, 1080);
    view.findChild<QSplitter*>()->setSizes({1, 0});
    view.show();
    QApplication::processEvents();
  }

  Document document;
  TimelineView view{document};
};

template <class Work>
double milliseconds_of(Work work) {
  const Stopwatch stopwatch;
  work();
  return stopwatch.seconds() * 1e3;
}

inline bool check(bool holds, std::string_view target) {
  fmt::print("{}: {}\n", holds ? "met" : "MISSED", target);
  return holds;
}

}  // namespace ks::bench
