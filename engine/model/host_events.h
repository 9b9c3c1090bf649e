// What the host did during a trace: runtime calls and operators, and the dispatches that they launched.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/model/block_list.h"
#include "engine/model/dispatch.h"
#include "engine/model/interner.h"

namespace ks {

/// Positions in HostEvents::events and in Dataset::dispatches.
enum class HostEventId : std::uint32_t { none = UINT32_MAX };
enum class DispatchId : std::uint32_t { none = UINT32_MAX };
enum class HostNameId : std::uint32_t {};
enum class HostLaneId : std::uint32_t {};

enum class HostActivity : std::uint8_t {
  runtime_call,        ///< Such as cudaLaunchKernel.
  framework_operator,  ///< Such as aten::mm.
};

/// "call" or "operator".
std::string_view to_string(HostActivity activity);
std::optional<HostActivity> parse_host_activity(std::string_view name);

struct HostLane {
  std::string process;  ///< Unique within a dataset, such as "host" or "rank 1 host".
  std::string thread;
  HostActivity activity = HostActivity::runtime_call;

  bool operator==(const HostLane&) const = default;
};

struct HostLaneHash {
  std::size_t operator()(const HostLane& lane) const;
};

/// On the dispatches' clock.
struct HostEvent {
  Nanoseconds begin = 0;
  Nanoseconds end = 0;
  HostNameId name{};
  HostLaneId lane{};
  /// The operator that this is part of.
  HostEventId parent = HostEventId::none;

  bool operator==(const HostEvent&) const = default;
};

/// One call may launch many dispatches, as a graph launch does.
struct LaunchLink {
  HostEventId call{};
  DispatchId dispatch{};

  bool operator==(const LaunchLink&) const = default;
};

/// All ids refer to the same dataset, so a batch holds both ends of each of its links.
struct HostEvents {
  Interner<HostNameId, std::string, std::string_view> names;
  Interner<HostLaneId, HostLane, HostLane, HostLaneHash> lanes;
  BlockList<HostEvent> events;
  BlockList<LaunchLink> links;

  /// The batch's dispatches will follow `dispatches_before` others.
  void append(const HostEvents& batch, std::size_t dispatches_before);
  bool operator==(const HostEvents& other) const;
};

}  // namespace ks
