#include "widgets/diff/diff_content.h"

#include <algorithm>

#include "engine/analysis/compare/explanation.h"
#include "engine/analysis/compare/findings.h"
#include "widgets/document/measurement_set.h"

namespace ks {

DiffContent::DiffContent(const Dataset& data, const Filter& filter, const ViewSettings& options)
    : comparison(compare_sides(data, options.margin, filter)),
      heat(heat_map(comparison, options.axis, options.split)),
      title(comparison_title(comparison)),
      summary(summary_line(comparison)),
      slower_where(explain_changes(comparison, RowStatus::slower)),
      faster_where(explain_changes(comparison, RowStatus::faster)),
      doubts(caveats(comparison)),
      method(method_line(comparison)) {
  for (std::size_t i = 0; i < comparison.rows.size(); ++i) {
    if (comparison.rows[i].estimate) by_change.push_back(i);
  }
  std::ranges::stable_sort(by_change, {}, [this](std::size_t i) { return comparison.rows[i].change(); });
}

std::vector<std::size_t> DiffContent::rows_of(const std::vector<MeasurementId>& measurements) const {
  const MeasurementSet wanted(measurements);
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < comparison.rows.size(); ++i) {
    if (wanted.contains(comparison.rows[i].ref.id) || wanted.contains(comparison.rows[i].cmp.id))
      rows.push_back(i);
  }
  return rows;
}

std::vector<MeasurementId> DiffContent::measurements_of(const std::vector<std::size_t>& rows) const {
  std::vector<MeasurementId> measurements;
  for (const std::size_t row : rows) {
    measurements.insert(measurements.end(), {comparison.rows[row].ref.id, comparison.rows[row].cmp.id});
  }
  std::erase(measurements, MeasurementId::none);
  return measurements;
}

}  // namespace ks
