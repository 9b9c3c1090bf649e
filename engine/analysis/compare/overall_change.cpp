#include "engine/analysis/compare/overall_change.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {

std::string overall_change_line(const Comparison& comparison) {
  if (comparison.is_chosen_by_verdict || comparison.trace) return {};
  // One mean of several builds would let one's gain hide another's loss.
  std::vector<std::pair<std::string_view, Comparison>> builds;
  for (const ComparedRow& row : comparison.rows) {
    auto build = std::ranges::find(builds, row.build_name, [](const auto& entry) { return entry.first; });
    if (build == builds.end()) build = builds.emplace(build, row.build_name, Comparison());
    build->second.rows.push_back({.estimate = row.estimate});
  }
  std::vector<std::string> figures;
  for (const auto& [name, rows] : builds) {
    if (const auto change = geomean_change(rows))
      figures.push_back(format_change(*change) + (name.empty() ? "" : " for " + elide(name, 80)));
  }
  // A ranking says it better for so many.
  if (figures.size() > 6) return {};
  return figures.empty() ? "" : fmt::format("Overall time {} (geometric mean).", join(figures, ", "));
}

}  // namespace ks
