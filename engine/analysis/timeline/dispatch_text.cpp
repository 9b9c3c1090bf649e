#include "engine/analysis/timeline/dispatch_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "engine/analysis/bandwidth/dram_shares.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/tables/wording.h"
#include "engine/analysis/timeline/viewport.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::string format_extents(const std::array<std::uint32_t, 3>& extents) {
  const auto* last = extents.end();
  while (last != extents.begin() + 1 && *(last - 1) <= 1) --last;
  return fmt::format("{}", fmt::join(extents.begin(), last, "×"));
}

void describe_launch(const Dataset& data, const Dispatch& row, std::vector<std::string>& lines) {
  const Launch& launch = data.dispatches.launches[row.launch];
  std::vector<std::string> shape;
  if (launch.grid[0] != 0) shape.push_back("grid " + format_extents(launch.grid));
  if (launch.block[0] != 0) shape.push_back("block " + format_extents(launch.block));
  if (launch.registers) shape.push_back(count_of(*launch.registers, "register"));
  if (launch.shared_bytes) shape.push_back(format_count(*launch.shared_bytes) + " B shared");
  if (!shape.empty()) lines.push_back(join(shape, ", "));
  if (launch.bytes_moved == 0) return;

  const auto bytes = static_cast<double>(launch.bytes_moved);
  std::string& line = lines.emplace_back(format_scaled(bytes, "B") + " moved");
  if (row.duration() == 0) return;
  const double bytes_per_s = bytes * 1e9 / static_cast<double>(row.duration());
  line += " at " + format_scaled(bytes_per_s, "B/s");
  const Lane& lane = data.dispatches.lanes[row.lane];
  const Device* device = data.find_device(lane.device);
  if (lane.activity == Activity::kernel && device != nullptr && device->peak_bytes_per_s > 0) {
    line += fmt::format(" ({} of peak)", format_percent(bytes_per_s / device->peak_bytes_per_s.value_or(1)));
  }
}

void describe_dram_share(const Dataset& data, std::size_t position, std::vector<std::string>& lines) {
  const Dispatch& row = data.dispatches[position];
  const DramShares shares(data, TimeSpan{row.begin, row.end});
  const DramShare* share = shares.find(position);
  if (share == nullptr || row.duration() == 0) return;
  lines.push_back(
      fmt::format("{} of DRAM traffic measured, at {}", format_scaled(share->bytes, "B"),
                  format_scaled(share->bytes * 1e9 / static_cast<double>(row.duration()), "B/s")));
  if (share->doubt != ShareDoubt::none) lines.push_back(fmt::format("uncertain: {}", describe(share->doubt)));
}

}  // namespace

std::string whole_name_of(const DispatchTable& table, std::size_t row) {
  const std::string& name = table.names[table[row].name];
  return table.activity(table[row]) == Activity::kernel ? full_kernel_name(name) : name;
}

std::string short_name_of(const DispatchTable& table, std::size_t row) {
  constexpr std::size_t length = 80;
  const std::string& name = table.names[table[row].name];
  return table.activity(table[row]) == Activity::kernel ? short_kernel_name(name, length)
                                                        : elide(name, length);
}

std::string lane_label(const Lane& lane) {
  static constexpr std::array nouns{"kernels", "copies", "memsets", "ranges", "graphs"};
  const char* noun = nouns.at(index_of(lane.activity));
  if (lane.queue.empty()) return noun;
  return lane.activity == Activity::kernel ? lane.queue : lane.queue + " " + noun;
}

std::vector<std::string> describe_dispatch(const Dataset& data, std::size_t row, Nanoseconds zero) {
  const Dispatch& dispatch = data.dispatches[row];
  const Lane& lane = data.dispatches.lanes[dispatch.lane];
  std::vector<std::string> lines{fmt::format("{} at {}", format_exact_time(dispatch.duration()),
                                             format_exact_time(dispatch.begin - zero))};
  if (dispatch.measurement != MeasurementId::none)
    lines.push_back(configuration_label(data.measurements[index_of(dispatch.measurement)]));
  if (dispatch.queued != unknown_time)
    lines.push_back("launch latency " + format_exact_time(dispatch.begin - dispatch.queued));
  if (dispatch.launch != LaunchId::none) describe_launch(data, dispatch, lines);
  describe_dram_share(data, row, lines);
  lines.push_back(lane.device.empty() ? lane_label(lane) : lane.device + ", " + lane_label(lane));
  return lines;
}

}  // namespace ks
