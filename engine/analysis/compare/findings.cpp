#include "engine/analysis/compare/findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "engine/analysis/compare/build_findings.h"
#include "engine/analysis/compare/evidence.h"
#include "engine/analysis/compare/explanation.h"
#include "engine/analysis/compare/labels.h"
#include "engine/analysis/compare/overall_change.h"
#include "engine/analysis/compare/summary_verdict.h"
#include "engine/analysis/tables/wording.h"
#include "engine/analysis/trace_diff/trace_findings.h"
#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

const ComparedRow* largest_change(const Comparison& comparison, RowStatus status) {
  const ComparedRow* largest = nullptr;
  for (const ComparedRow& row : comparison.rows) {
    if (row.status == status && (!largest || std::abs(row.change()) > std::abs(largest->change())))
      largest = &row;
  }
  return largest;
}

template <class Test>
std::size_t count_rows(const Comparison& comparison, Test test) {
  return std::ranges::count_if(comparison.rows, test);
}

/// "<lead> 3 rows: <the most common text> (and 1 other kind)."
void add_most_common(std::vector<std::string>& sentences, std::string_view lead,
                     const std::vector<std::string>& texts) {
  if (texts.empty()) return;
  std::map<std::string, std::size_t> counts;
  for (const std::string& text : texts) ++counts[elide(first_line_of(text), 160)];
  const auto common = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
  std::string sentence = fmt::format("{} {}{} {}", lead, count_of(texts.size(), "row"),
                                     counts.size() > 1 ? ", such as:" : ":", common->first);
  sentences.push_back(sentence.ends_with('.') ? sentence : sentence + ".");
}

void add_row_problems(std::vector<std::string>& sentences, const Comparison& comparison) {
  std::vector<std::string> failures;
  std::vector<std::string> notes;
  std::vector<std::string> stand_ins;
  std::set<std::string> device_pairs;
  for (const ComparedRow& row : comparison.rows) {
    if (row.status == RowStatus::failed) failures.push_back(row.reason);
    if (!row.note.empty()) notes.push_back(row.note);
    if (!row.stand_in.empty()) stand_ins.push_back(row.stand_in);
    if (!row.ref.device.empty() && !row.cmp.device.empty() && row.ref.device != row.cmp.device) {
      device_pairs.insert(fmt::format("Ref ran on {} and Cmp on {}", row.ref.device, row.cmp.device));
    }
  }
  add_most_common(sentences, "No verdict for", failures);
  add_most_common(sentences, "A stand-in for the public call ran in", stand_ins);
  if (!device_pairs.empty()) {
    sentences.push_back(
        fmt::format("The devices differ: {}.", list_in_words({device_pairs.begin(), device_pairs.end()})));
  }
  add_most_common(sentences, "Noted on", notes);
}

void add_noise_floor(std::vector<std::string>& sentences, const Comparison& comparison) {
  if (const auto floor = noise_floor(comparison)) {
    sentences.push_back(
        fmt::format("Noise floor: identical code differed from itself by {} at the median, {} at the 95th "
                    "percentile and {} at most; {} of {} called faster or slower.",
                    format_percent(floor->median, 2), format_percent(floor->percentile_95, 2),
                    format_percent(floor->largest, 2), floor->false_alarms, count_of(floor->rows, "row")));
  }
}

void add_disagreement(std::vector<std::string>& sentences, const Comparison& comparison) {
  const auto is_flagged = [](const ComparedRow& row) {
    const std::string status = to_upper(row.reported);
    return status == "FAIL" || status.starts_with("SLOW") || status.starts_with("FAST");
  };
  const std::size_t flagged = count_rows(comparison, is_flagged);
  const std::size_t confirmed =
      count_rows(comparison, [&](const ComparedRow& row) { return is_flagged(row) && row.is_changed(); });
  if (flagged == confirmed) return;
  sentences.push_back(fmt::format("The file itself flags {}; {} of them clearly beyond the margin.",
                                  count_of(flagged, "row"),
                                  confirmed == 0 ? "none" : std::to_string(confirmed)));
}

/// "52 slower (up to +12.49%), 60 same", of all rows or of those with this build name.
std::string count_statuses(const Comparison& comparison, std::optional<std::string_view> build_name = {}) {
  std::vector<std::string> parts;
  for (const RowStatus status :
       {RowStatus::failed, RowStatus::slower, RowStatus::faster, RowStatus::same, RowStatus::unsure,
        RowStatus::not_measured, RowStatus::only_ref, RowStatus::only_cmp}) {
    std::size_t count = 0;
    double largest = 0;
    for (const ComparedRow& row : comparison.rows) {
      if (row.status != status || (build_name && row.build_name != *build_name)) continue;
      ++count;
      if (std::abs(row.change()) > std::abs(largest)) largest = row.change();
    }
    if (count == 0) continue;
    parts.push_back(fmt::format("{} {}", format_count(count), to_string(status)));
    if (status == RowStatus::slower || status == RowStatus::faster)
      parts.back() += fmt::format(" ({}{})", count > 1 ? "up to " : "", format_change(largest));
  }
  return join(parts, ", ");
}

std::vector<std::string> alerts_with(const Comparison& comparison, const std::vector<std::string>& missing) {
  std::vector<std::string> sentences;
  if (!missing.empty() && !comparison.rows.empty())
    sentences.push_back(fmt::format("This cannot pass a gate: {}.", join(missing, "; ")));
  if (std::string unreached = unreached_change(comparison); !unreached.empty())
    sentences.push_back(std::move(unreached));
  if (!comparison.unlike_conditions.empty()) sentences.push_back(comparison.unlike_conditions);
  return sentences;
}

/// "No change found" needs as much evidence as a gate does.
std::string_view lead_of_summary(const Comparison& comparison) {
  if (comparison.is_in_progress) return "So far, ";
  if (comparison.pending > 0) return "Unfinished run. So far, ";
  if (comparison.is_chosen_by_verdict) return "";
  if (count_rows(comparison, &ComparedRow::is_changed) > 0 || !changed_totals(comparison).empty()) return "";
  const bool is_undecided =
      !missing_evidence(comparison).empty() || count_rows(comparison, is_likely_changed) > 0 ||
      (comparison.count(RowStatus::unsure) > 0 && comparison.count(RowStatus::same) == 0);
  return is_undecided ? "Still undecided after " : "No change found in ";
}

}  // namespace

std::optional<NoiseFloor> noise_floor(const Comparison& comparison) {
  NoiseFloor floor;
  std::vector<double> sizes;
  for (const ComparedRow& row : comparison.rows) {
    if (row.rounds == 0 || !is_one_build(comparison)) continue;
    sizes.push_back(std::abs(row.change()));
    floor.false_alarms += row.is_changed() ? 1 : 0;
  }
  if (sizes.empty()) return std::nullopt;
  std::ranges::sort(sizes);
  floor.rows = sizes.size();
  floor.median = quantile_of_sorted(sizes, 0.5);
  floor.percentile_95 = quantile_of_sorted(sizes, 0.95);
  floor.largest = sizes.back();
  return floor;
}

std::string comparison_title(const Comparison& comparison) {
  const auto side = [](std::string_view role, const std::string& own, const std::string& given) {
    const std::string& name = given.empty() ? own : given;
    return name.empty() ? std::string(role) : fmt::format("{} ({})", elide(name, 80), role);
  };
  std::set<std::string> benchmarks;
  std::set<std::string> devices;
  for (const ComparedRow& row : comparison.rows) {
    benchmarks.insert(row.benchmark);
    if (row.is_matched() && !row.device().empty()) devices.insert(row.device());
  }
  std::string title = side("Cmp", comparison.cmp_name, comparison.given_cmp_name) + " against " +
                      side("Ref", comparison.ref_name, comparison.given_ref_name);
  if (is_one_build(comparison)) title = elide(comparison.ref_name, 80) + " against itself";
  if (benchmarks.size() == 1 && !benchmarks.begin()->empty())
    title = benchmark_label(*benchmarks.begin()) + ": " + title;
  return devices.empty() ? title : title + " on " + list_in_words({devices.begin(), devices.end()});
}

std::string summary_line(const Comparison& comparison) {
  if (comparison.rows.empty()) {
    if (comparison.hidden > 0) return "The filter hides every row.";
    return comparison.pending > 0 ? "Unfinished run: no rows to compare." : "No rows to compare.";
  }
  const std::string counts = count_statuses(comparison);
  const std::string totals = comparison.trace ? trace_headline(*comparison.trace) + " " : "";
  if (!comparison.mismatch.empty()) return fmt::format("{}No rows match: {}.", totals, counts);
  const std::string rows =
      count_of(comparison.rows.size(), "row") +
      (comparison.hidden > 0 ? fmt::format(" ({} more filtered out)", comparison.hidden) : "");
  return fmt::format("{}{}{}: {}.", totals, lead_of_summary(comparison), rows, counts);
}

std::vector<std::string> build_summaries(const Comparison& comparison) {
  std::vector<std::string> sentences;
  std::set<std::string_view> seen;
  for (const ComparedRow& row : comparison.rows) {
    if (row.build_name.empty() || !seen.insert(row.build_name).second) continue;
    sentences.push_back(
        fmt::format("Build {}: {}.", elide(row.build_name, 80), count_statuses(comparison, row.build_name)));
  }
  return sentences;
}

std::vector<std::string> explanations(const Comparison& comparison) {
  if (comparison.trace) return trace_findings(comparison);
  auto sentences = explain_changes(comparison, RowStatus::slower);
  std::ranges::move(explain_changes(comparison, RowStatus::faster), std::back_inserter(sentences));
  return sentences;
}

std::vector<std::string> alerts(const Comparison& comparison) {
  return alerts_with(comparison, missing_evidence(comparison));
}

std::vector<std::string> alerts_beside_progress(const Comparison& comparison) {
  // Evidence that is missing in mid-run may yet come.
  if (comparison.is_in_progress) return alerts_with(comparison, {});
  auto missing = missing_evidence(comparison);
  // That the run is unfinished comes first.
  if (comparison.pending > 0) missing.erase(missing.begin());
  return alerts_with(comparison, missing);
}

std::vector<std::string> caveats(const Comparison& comparison) {
  auto sentences = alerts(comparison);
  std::ranges::move(lesser_caveats(comparison), std::back_inserter(sentences));
  return sentences;
}

std::vector<std::string> lesser_caveats(const Comparison& comparison) {
  std::vector<std::string> sentences;
  if (!comparison.mismatch.empty()) sentences.push_back(comparison.mismatch);
  add_row_problems(sentences, comparison);
  std::ranges::move(build_findings(comparison), std::back_inserter(sentences));
  add_noise_floor(sentences, comparison);
  if (const std::size_t assumed = count_rows(comparison, &ComparedRow::is_noise_assumed)) {
    sentences.push_back(
        fmt::format("No noise figure for {}: {} is assumed, so only large changes can be called.",
                    count_of(assumed, "row"), format_percent(assumed_noise, 0)));
  }
  add_disagreement(sentences, comparison);
  return sentences;
}

std::string method_line(const Comparison& comparison) {
  const std::size_t paired = count_rows(comparison, [](const ComparedRow& row) { return row.rounds > 0; });
  std::string line = fmt::format(
      "A change counts when its whole interval is beyond {}{}.", describe(comparison.margin),
      comparison.margin.relative > 0 && comparison.margin.absolute_s > 0 ? ", whichever is larger" : "");
  if (comparison.trace) line += " A kernel is judged by its total time.";
  if (paired > 0) {
    line += fmt::format(" Interleaved rounds give {} anytime-valid intervals.",
                        format_percent(1 - paired_error_rate, 0));
  }
  if (count_rows(comparison, &ComparedRow::has_verdict) > paired) {
    line += fmt::format(" Separate runs are judged with a drift allowance, at a {} false discovery rate.",
                        format_percent(false_discovery_rate, 0));
  }
  return line;
}

std::vector<std::string> comparison_findings(const Comparison& comparison) {
  std::vector<std::string> sentences{summary_line(comparison)};
  std::ranges::move(alerts(comparison), std::back_inserter(sentences));
  if (std::string overall = overall_change_line(comparison); !overall.empty())
    sentences.push_back(std::move(overall));
  std::ranges::move(build_summaries(comparison), std::back_inserter(sentences));
  std::ranges::move(explanations(comparison), std::back_inserter(sentences));
  for (const RowStatus status : {RowStatus::slower, RowStatus::faster}) {
    const ComparedRow* row = largest_change(comparison, status);
    if (!row || row->kernel) continue;
    sentences.push_back(
        fmt::format("The largest {} is {}: {} to {} ({}).", status == RowStatus::slower ? "slowdown" : "gain",
                    elide(row->label(), 200), format_seconds(row->ref.time_s.value_or(0)),
                    format_seconds(row->cmp.time_s.value_or(0)), format_change(row->change())));
  }
  std::ranges::move(lesser_caveats(comparison), std::back_inserter(sentences));
  if (count_rows(comparison, &ComparedRow::has_verdict) > 0) sentences.push_back(method_line(comparison));
  return sentences;
}

std::string interval_text(const ComparedRow& row) {
  if (!row.estimate || !row.is_bounded()) return {};
  return format_change(row.estimate->low) + " to " + format_change(row.estimate->high);
}

}  // namespace ks
