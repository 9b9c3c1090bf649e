#include "engine/import/traces/overlong_kernels.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

void warn_of_overlong_kernels(const DispatchTable& table, WarningLog& log) {
  constexpr std::size_t fewest_covered = 3;
  // Several streams may share one of AMD's queues.
  const auto is_stream = [](const Lane& lane) {
    return lane.activity == Activity::kernel && lane.queue.find("stream ") != std::string::npos;
  };
  if (std::ranges::none_of(table.lanes.values(), is_stream)) return;

  std::vector<Dispatch> longest(table.lanes.size());
  table.for_each([&](const Dispatch& row) {
    if (row.duration() > longest[index_of(row.lane)].duration()) longest[index_of(row.lane)] = row;
  });
  std::vector<std::size_t> covered(table.lanes.size());
  table.for_each([&](const Dispatch& row) {
    const Dispatch& outer = longest[index_of(row.lane)];
    if (row.begin > outer.begin && row.end < outer.end) ++covered[index_of(row.lane)];
  });
  for (std::size_t i = 0; i < covered.size(); ++i) {
    const Lane& lane = table.lanes.values()[i];
    if (covered[i] < fewest_covered || !is_stream(lane)) continue;
    log.add(0, fmt::format("{} lasts {} and covers the next {} kernels of {} {}, so its end may have been "
                           "stamped late; kept as recorded",
                           quoted_excerpt(table.names[longest[i].name]),
                           format_nanoseconds(longest[i].duration()), format_count(covered[i]), lane.device,
                           lane.queue));
  }
}

}  // namespace ks
