#include "widgets/diff/row_description.h"

#include <fmt/format.h>

#include <vector>

#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/compare/findings.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "widgets/theme/theme.h"

namespace ks {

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
  std::vector<std::string> lines{
      row.benchmark,         row.axes.label(),     row.build_name.empty() ? "" : "Build " + row.build_name,
      row.device(),          side("Ref", row.ref), side("Cmp", row.cmp),
      describe_verdict(row), remarks_on(row)};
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
