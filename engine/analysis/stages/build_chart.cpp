#include "engine/analysis/stages/build_chart.h"

#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {

BuildMark mark_of(const ComparedRow& row) {
  return {row.cmp.id, std::string(trim(row.short_name + " " + row.axes.label())), row.change(),
          row.estimate.value_or(ChangeEstimate()).verdict};
}

void sum_up_marks(BuildRow& row) {
  if (row.marks.empty()) return;
  double logs = 0;
  for (const BuildMark& mark : row.marks) logs += std::log1p(mark.change);
  row.change = std::expm1(logs / static_cast<double>(row.marks.size()));
  for (const Verdict verdict : {Verdict::slower, Verdict::faster, Verdict::unsure, Verdict::same}) {
    if (!row.verdict && std::ranges::count(row.marks, verdict, &BuildMark::verdict) > 0)
      row.verdict = verdict;
  }
}

std::vector<Origin> origins_of(const BuildRow& row) {
  std::vector<Origin> origins;
  origins.reserve(row.marks.size());
  for (const BuildMark& mark : row.marks) origins.push_back({mark.measurement});
  return origins;
}

Cell change_cell(std::optional<double> change) {
  return change && std::isfinite(*change) ? Cell(*change, format_change(*change)) : Cell();
}

}  // namespace ks
