#include "widgets/diff/diff_content.h"

#include <algorithm>

#include "engine/analysis/causes/cause_report.h"
#include "engine/analysis/compare/explanation.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/enum_names.h"
#include "widgets/document/measurement_set.h"

namespace ks {

namespace {

Comparison with_progress(Comparison comparison, bool is_in_progress) {
  comparison.is_in_progress = is_in_progress;
  return comparison;
}

}  // namespace

DiffContent::DiffContent(const Dataset& data, const Filter& filter, const ViewSettings& settings,
                         bool is_in_progress)
    : comparison(with_progress(compare_sides(data, settings.margin, filter), is_in_progress)),
      heat(heat_map(comparison, settings.axis, settings.split)),
      panel(enum_named<DiffPanelKind>(diff_panel_names, settings.panel)),
      top(settings.top),
      summary(summary_line(comparison)),
      warnings(alerts_beside_progress(comparison)),
      per_build(build_summaries(comparison)),
      slower_where(explain_changes(comparison, RowStatus::slower)),
      faster_where(explain_changes(comparison, RowStatus::faster)),
      doubts(lesser_caveats(comparison)),
      method(method_line(comparison)),
      cause(leading_cause(data, comparison)) {
  for (std::size_t i = 0; i < comparison.rows.size(); ++i) {
    if (comparison.rows[i].estimate) by_change.push_back(i);
  }
  std::ranges::stable_sort(by_change, {}, [this](std::size_t i) { return comparison.rows[i].change(); });
  comparison.given_ref_name = settings.ref_name;
  comparison.given_cmp_name = settings.cmp_name;
  title = comparison_title(comparison);
  if (!settings.ref_name.empty()) ref_name = elide(settings.ref_name, 40);
  if (!settings.cmp_name.empty()) cmp_name = elide(settings.cmp_name, 40);
  if (panel == DiffPanelKind::heat && heat.cells.empty()) panel.reset();
  if (top && !panel) panel = DiffPanelKind::rows;
}

std::vector<std::size_t> DiffContent::largest_changes(std::size_t count) const {
  std::vector<std::size_t> slower;
  std::vector<std::size_t> faster;
  for (const std::size_t index : by_change) {
    const ComparedRow& row = comparison.rows[index];
    if (row.is_changed()) (row.status == RowStatus::slower ? slower : faster).push_back(index);
  }
  faster.resize(std::min(faster.size(), std::max(count / 2, count - std::min(count, slower.size()))));
  std::ranges::reverse(slower);
  slower.resize(std::min(slower.size(), count - faster.size()));
  slower.insert(slower.end(), faster.rbegin(), faster.rend());
  return slower;
}

std::vector<std::size_t> DiffContent::worst_rows(std::size_t count) const {
  std::vector rows(by_change.rbegin(), by_change.rend());
  std::stable_partition(rows.begin(), rows.end(),
                        [this](std::size_t i) { return comparison.rows[i].status == RowStatus::slower; });
  rows.resize(std::min(rows.size(), count));
  return rows;
}

std::vector<std::size_t> DiffContent::rows_of(const std::vector<MeasurementId>& measurements) const {
  const MeasurementSet wanted(measurements);
  MeasurementSet claimed_refs;
  for (const ComparedRow& row : comparison.rows) {
    if (wanted.contains(row.cmp.id)) claimed_refs.insert(row.ref.id);
  }
  std::vector<std::size_t> rows;
  for (std::size_t i = 0; i < comparison.rows.size(); ++i) {
    const ComparedRow& row = comparison.rows[i];
    if (wanted.contains(row.cmp.id) || (wanted.contains(row.ref.id) && !claimed_refs.contains(row.ref.id)))
      rows.push_back(i);
  }
  return rows;
}

std::vector<MeasurementId> DiffContent::measurements_of(const std::vector<std::size_t>& rows) const {
  std::vector<MeasurementId> measurements;
  MeasurementSet seen(measurements);
  for (const std::size_t row : rows) {
    for (const MeasurementId id : {comparison.rows[row].ref.id, comparison.rows[row].cmp.id}) {
      if (seen.insert(id)) measurements.push_back(id);
    }
  }
  return measurements;
}

}  // namespace ks
