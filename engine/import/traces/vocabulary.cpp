#include "engine/import/traces/vocabulary.h"

#include <algorithm>
#include <array>

namespace ks {

std::string_view without_descriptor_mark(std::string_view name) {
  for (const std::string_view mark : {" [clone .kd]", " (.kd)", ".kd"}) {
    if (name.ends_with(mark)) return name.substr(0, name.size() - mark.size());
  }
  return name;
}

bool is_launch_call(std::string_view function) {
  static constexpr std::array<std::string_view, 4> verbs{"Launch", "Memcpy", "Memset", "async_copy"};
  return std::ranges::any_of(verbs, [&](auto verb) { return function.find(verb) != std::string_view::npos; });
}

std::optional<Activity> hip_operation_activity(std::string_view operation) {
  // Whole names only: a user's kernel may well be called CopyHostData.
  static constexpr std::array<std::string_view, 14> copies{
      "CopyHostToDevice",       "CopyDeviceToHost",   "CopyDeviceToDevice",   "CopyHostToHost",
      "CopyHostToDevice2D",     "CopyDeviceToHost2D", "CopyDeviceToDevice2D", "CopyImage",
      "CopyImageToBuffer",      "CopyBufferToImage",  "hcMemcpyHostToDevice", "hcMemcpyDeviceToHost",
      "hcMemcpyDeviceToDevice", "async-copy"};
  if (std::ranges::find(copies, operation) != copies.end()) return Activity::copy;
  if (operation == "FillBuffer") return Activity::memset;
  if (operation == "Marker" || operation == "InternalMarker" || operation == "hcCommandMarker" ||
      operation.find("<barrier packet>") != std::string_view::npos) {
    return std::nullopt;
  }
  return Activity::kernel;
}

std::optional<Activity> rpd_operation_activity(std::string_view type) {
  if (type == "KernelExecution" || type == "Task") return Activity::kernel;
  const auto activity = hip_operation_activity(type);
  return activity == Activity::kernel ? std::nullopt : activity;
}

bool takes_grid_in_threads(std::string_view function) {
  return function == "hipExtModuleLaunchKernel" || function == "hipHccModuleLaunchKernel";
}

void set_grid_of_blocks(Launch& launch, const Extents& grid, const Extents& block) {
  for (std::size_t i = 0; i < grid.size(); ++i) {
    launch.grid[i] = launch_figure(grid[i]).value_or(0);
    launch.block[i] = launch_figure(block[i]).value_or(0);
  }
}

void set_grid_of_threads(Launch& launch, Extents grid, const Extents& block) {
  for (std::size_t i = 0; i < grid.size(); ++i) {
    if (block[i] != 1) grid[i] = block[i] == 0 || grid[i] == 0 ? 0 : (grid[i] - 1) / block[i] + 1;
  }
  set_grid_of_blocks(launch, grid, block);
}

}  // namespace ks
