// A watch, a bisection and a ranking measure several times, each time with other builds in the rounds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/model/build.h"

namespace ks {

/// Counts up from `first`, which is also the stage of every measurement of a run that has no stages.
enum class StageId : std::uint32_t { first };

enum class StageKind : std::uint8_t {
  attempt,       ///< One save of a watched file, against Ref.
  race,          ///< All builds of a ranking. Those that lose leave early.
  rematch,       ///< The race's leader against its nearest rivals.
  probe,         ///< Some commits of a bisection against the good one.
  confirmation,  ///< The suspected commit against its parent.
};

std::string_view to_string(StageKind kind);
std::optional<StageKind> parse_stage_kind(std::string_view name);

/// Builds that were measured in the same rounds. Rounds of different stages must never be paired.
struct Stage {
  StageKind kind = StageKind::attempt;
  /// One or more. The first is the baseline.
  std::vector<BuildLabel> builds;
  bool is_finished = false;
  /// Why it never will be, such as a compiler's message.
  std::string failure;
  /// It measured nothing, since its builds compiled to the very code of that stage.
  std::optional<StageId> repeats;

  bool operator==(const Stage&) const = default;
};

/// How a bisection ended.
struct Bisection {
  /// Full commit ids. Several where they could not be told apart, and none if nothing is slower.
  std::vector<std::string> candidates;
  /// What the candidates cost together, if fresh rounds confirmed it.
  std::optional<double> change;
  /// Whether the measurements settled the matter.
  bool is_conclusive = true;
  std::vector<std::string> findings;

  bool operator==(const Bisection&) const = default;
};

}  // namespace ks
