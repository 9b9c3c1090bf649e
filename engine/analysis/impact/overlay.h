// Sets the results of several devices or files side by side, on the configurations that they all have.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/selection/facets.h"

namespace ks {

struct ImpactPair {
  const Measurement* measurement;
  const Measurement* baseline;  ///< Null where there is none.

  bool has_ratio() const;
};

/// Device or File, whichever first varies within a benchmark and is not `axis`. Empty if neither does.
std::string overlay_facet(const std::vector<ImpactPair>& pairs, std::string_view axis);

/// Drops the ratios of configurations that not every value of `facet` has, among those that have the
/// benchmark, and the benchmarks that are then left with none. Returns how many ratios it dropped. Where no
/// configuration is common, it drops nothing and returns nothing.
std::optional<std::size_t> keep_common_configurations(std::vector<ImpactPair>& pairs, std::string_view facet);

}  // namespace ks
