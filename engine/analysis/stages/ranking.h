// Builds from the fastest to the slowest, with ties where the rounds cannot tell them apart.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"
#include "engine/model/paired_verdict.h"

namespace ks {

inline constexpr StageId race_stage = StageId::first;
inline constexpr auto rematch_stage = static_cast<StageId>(1);

struct RankedBuild {
  BuildLabel build;
  /// From 1, and shared by a tie. 0 for a build that has a `problem`.
  std::size_t rank = 0;
  bool is_tied = false;
  /// Against the first build of the ranking, over all rows.
  ChangeEstimate behind_first;
  std::string problem;
};

struct Ranking {
  /// Those with a problem come last.
  std::vector<RankedBuild> builds;
  /// Set only if the race's leader also beat its rivals by more than the margin in the rematch.
  std::optional<BuildLabel> winner;
  /// Whether any output was checked, without which a wrong build could win.
  bool is_verified = false;
};

/// Empty unless the data has a race.
Ranking rank_builds(const Dataset& data, const std::optional<Margin>& margin = {}, const Filter& filter = {});

/// Who takes part in the rematch: the race's leader first, all that tie with it, and at least the runner-up.
/// None if the race has shown a rival to be the same as the leader, since no winner is left to name.
std::vector<BuildLabel> finalists_of(Dataset data);

}  // namespace ks
