#include "engine/analysis/impact/impact_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/impact/impact_summary.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/units.h"

namespace ks {
namespace {

/// "+10.2%" near 1, and "3.1×" where a percentage would be hard to read.
std::string ratio_in_words(double ratio) {
  return ratio >= 2 || ratio <= 0.5 ? fmt::format("{:.3g}×", ratio)
                                    : fmt::format("{:+.1f}%", (ratio - 1) * 100);
}

/// Twice and half the time are changes of one size.
double size_of_change(double ratio) {
  return std::abs(std::log(ratio));
}

struct GroupInRow {
  const ImpactRow* row;
  const ImpactGroup* group;
};

/// The groups of one value of the axis that have points, largest change of the median first.
using ValueGroups = std::vector<GroupInRow>;

ValueGroups groups_of_value(const Impact& impact, const std::string& value) {
  ValueGroups groups;
  for (const ImpactRow& row : impact.rows) {
    const auto group = std::ranges::find(row.groups, value, &ImpactGroup::value);
    if (group != row.groups.end() && !group->points.empty()) groups.push_back({&row, &*group});
  }
  std::ranges::stable_sort(groups, std::greater(),
                           [](const GroupInRow& g) { return size_of_change(g.group->box.median); });
  return groups;
}

std::vector<ValueGroups> values_by_importance(const Impact& impact) {
  std::vector<ValueGroups> values;
  for (const std::string& value : impact.values) {
    if (auto groups = groups_of_value(impact, value); !groups.empty()) values.push_back(std::move(groups));
  }
  // An offset study asks what 64 bits cost. The other type of the baseline's own width is its control.
  const auto is_wide = [](const std::string& type) { return type.find("64") != std::string::npos; };
  std::ranges::stable_sort(values, std::greater(), [&](const ValueGroups& groups) {
    const ImpactGroup& most_changed = *groups.front().group;
    const bool changes_width =
        impact.query.axis == offset_axis && is_wide(most_changed.value) != is_wide(impact.query.baseline);
    return std::pair(changes_width, size_of_change(most_changed.box.median));
  });
  return values;
}

/// What follows "the median time is".
std::string medians_in_words(const Impact& impact, const ValueGroups& groups) {
  std::vector<std::string> changes;
  for (const auto& [row, group] : groups) {
    if (!is_notable_ratio(group->box.median)) continue;
    changes.push_back(
        fmt::format("{} for {}", ratio_in_words(group->box.median), impact_row_name(*row, impact)));
  }
  if (changes.empty()) return groups.size() == 1 ? "within 1%" : "within 1% everywhere";
  const std::size_t rest = groups.size() - changes.size();
  // A bare "and 3 more" would read as if those had the last figure too.
  constexpr std::size_t most_changes = 5;
  if (changes.size() > most_changes) {
    const std::size_t unnamed = changes.size() - (most_changes - 1);
    changes.resize(most_changes);
    changes.back() = fmt::format("off by less for {} more", unnamed);
  }
  std::string text = list_in_words(changes, most_changes);
  if (rest > 0) text += ", and within 1% for the other";
  if (rest > 1) text += fmt::format(" {}", rest);
  return text;
}

std::string finding_for_value(const Impact& impact, const ValueGroups& groups) {
  std::string text =
      fmt::format("{} against {}: the median time is {}.", display_size(groups.front().group->value),
                  display_size(impact.query.baseline), medians_in_words(impact, groups));
  const auto [row, group] = std::ranges::max(
      groups, {}, [](const GroupInRow& g) { return size_of_change(g.group->extreme().ratio); });
  const ImpactPoint& extreme = group->extreme();
  if (extreme.configuration.empty()) return text;
  return text + fmt::format(" The largest single change is {}, for {} at {}.", ratio_in_words(extreme.ratio),
                            impact_row_name(*row, impact), extreme.configuration);
}

std::string finding_on_correctness(const Correctness& correctness) {
  if (!correctness.says_anything()) return "The data does not say whether the results were checked.";
  std::vector<std::string> parts;
  for (int i = 0; i <= static_cast<int>(Check::skipped); ++i) {
    const auto check = static_cast<Check>(i);
    const std::size_t count = correctness.count(check);
    if (count > 0)
      parts.push_back(fmt::format("{} {}", format_count(count),
                                  check == Check::does_not_fit ? "too large for the type" : to_words(check)));
  }
  std::vector<std::string> wrong;
  for (const CorrectnessRow& row : correctness.rows) {
    if (std::ranges::any_of(row.cells,
                            [](const CorrectnessCell& cell) { return cell.count(Check::wrong) > 0; }))
      wrong.push_back(row.benchmark);
  }
  std::string text = "Checks of the configurations' results: " + list_in_words(parts, 9) + ".";
  return wrong.empty() ? text : text + " Wrong output came from " + list_in_words(wrong, 5) + ".";
}

}  // namespace

std::vector<std::string> impact_findings(const Impact& impact, const Correctness& correctness) {
  constexpr std::size_t most_values = 8;
  std::vector<std::string> findings;
  for (const ValueGroups& groups : values_by_importance(impact)) {
    if (findings.size() == most_values) {
      findings.push_back(fmt::format("The table has the further values of {}.", impact.query.axis));
      break;
    }
    findings.push_back(finding_for_value(impact, groups));
  }
  if (!impact.overlay_note.empty()) findings.push_back(impact.overlay_note);
  if (!impact.stand_in.empty()) findings.insert(findings.begin(), impact.stand_in);
  if (correctness.rows.empty()) return findings;
  const bool has_failures = correctness.count(Check::wrong) + correctness.count(Check::crashed) > 0;
  findings.insert(has_failures ? findings.begin() : findings.end(), finding_on_correctness(correctness));
  return findings;
}

}  // namespace ks
