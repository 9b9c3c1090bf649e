#include "widgets/diff/diff_content.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/compare/explanation.h"
#include "engine/analysis/compare/findings.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/theme/theme.h"

namespace ks {

DiffContent::DiffContent(const Dataset& data, const Filter& filter, const ViewOptions& options)
    : comparison(compare_sides(data, options.margin, filter)),
      heat(heat_map(comparison, options.axis, options.split)),
      title(comparison_title(comparison)),
      summary(summary_line(comparison)),
      slower_where(explain_changes(comparison, RowStatus::slower)),
      faster_where(explain_changes(comparison, RowStatus::faster)),
      warnings(caveats(comparison)),
      method(method_line(comparison)) {
  for (std::size_t i = 0; i < comparison.rows.size(); ++i) {
    if (comparison.rows[i].estimate) by_change.push_back(i);
  }
  std::ranges::stable_sort(by_change, {}, [this](std::size_t i) { return comparison.rows[i].change(); });
}

std::vector<std::size_t> DiffContent::rows_of(const std::vector<MeasurementId>& measurements) const {
  std::unordered_set<MeasurementId> wanted(measurements.begin(), measurements.end());
  wanted.erase(MeasurementId::none);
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

std::string describe_verdict(const ComparedRow& row) {
  if (!row.estimate) return std::string(to_string(row.status));
  const std::string interval = interval_text(row);
  return fmt::format("{}{}: {}", format_change(row.change()), interval.empty() ? "" : " (" + interval + ")",
                     to_string(row.status));
}

std::string describe_row(const ComparedRow& row) {
  const auto side = [](std::string_view name, const SideResult& result) {
    if (!result.time_s) return std::string();
    return fmt::format("{} {}{}", name, format_seconds(*result.time_s),
                       result.bytes_per_s ? ", " + format_scaled(*result.bytes_per_s, "B/s") : "");
  };
  std::vector<std::string> lines{row.benchmark,        row.axes.label(),     row.device(),
                                 side("Ref", row.ref), side("Cmp", row.cmp), describe_verdict(row),
                                 remarks_on(row)};
  if (row.estimate) lines.push_back("Margin " + format_percent(row.margin));
  if (!row.reported.empty()) lines.push_back("The file says " + row.reported);
  std::erase(lines, "");
  return join(lines, "\n");
}

QColor status_color(RowStatus status) {
  switch (status) {
    case RowStatus::failed:
    case RowStatus::slower: return theme().verdict_color(Verdict::slower);
    case RowStatus::faster: return theme().verdict_color(Verdict::faster);
    case RowStatus::unsure: return theme().verdict_color(Verdict::unsure);
    default: return theme().muted_text;
  }
}

}  // namespace ks
