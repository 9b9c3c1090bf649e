#include "engine/model/dispatch.h"

#include <functional>

#include "engine/base/enum_names.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 5> activity_names{"kernel", "copy", "memset", "range", "graph"};

std::size_t mix_hash(std::size_t hash, std::size_t value) {
  return (hash ^ value) * 0x9E3779B97F4A7C15ULL + (hash >> 29U);
}

}  // namespace

std::string_view to_string(Activity activity) {
  return activity_names.at(index_of(activity));
}

std::optional<Activity> parse_activity(std::string_view name) {
  return enum_named<Activity>(activity_names, name);
}

std::size_t LaneHash::operator()(const Lane& lane) const {
  const std::hash<std::string> hash;
  return mix_hash(mix_hash(index_of(lane.activity), hash(lane.device)), hash(lane.queue));
}

std::size_t LaunchHash::operator()(const Launch& launch) const {
  std::size_t hash = mix_hash(0, launch.bytes_moved);
  for (const auto extent : launch.grid) hash = mix_hash(hash, extent);
  for (const auto extent : launch.block) hash = mix_hash(hash, extent);
  return mix_hash(mix_hash(hash, launch.registers.value_or(0)), launch.shared_bytes.value_or(0));
}

}  // namespace ks
