#include "engine/analysis/compare/comparison.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/analysis/compare/labels.h"
#include "engine/analysis/compare/matching.h"
#include "engine/analysis/compare/summary_verdict.h"
#include "engine/analysis/selection/filter_remarks.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/model/leading_stage.h"
#include "engine/model/margin.h"

namespace ks {
namespace {

bool has_failed(const Measurement& side) {
  return is_failure(side) || side.verified == false;
}

bool has_usable_time(const Measurement& side) {
  return side.outcome == Outcome::measured && !has_failed(side) && side.time_s && std::isfinite(*side.time_s);
}

/// "did not compile: <the compiler's words>". Empty for a side with a time.
std::string problem_of(const Measurement& side) {
  if (has_usable_time(side)) return {};
  static constexpr std::array<std::string_view, 8> phrases{"gave no time",
                                                           "gave a wrong result",
                                                           "does not fit the offset type",
                                                           "refused the offset type",
                                                           "would run another offset type",
                                                           "was skipped",
                                                           "did not compile",
                                                           "crashed"};
  const std::string phrase(phrases.at(index_of(side.verified == false ? Outcome::wrong : side.outcome)));
  return side.note.empty() ? phrase : phrase + ": " + side.note;
}

std::string say_per_side(const std::string& ref, const std::string& cmp, std::string_view link) {
  if (ref == cmp) return ref.empty() ? ref : fmt::format("Each side{}{}", link, ref);
  std::vector<std::string> parts;
  if (!ref.empty()) parts.push_back(fmt::format("Ref{}{}", link, ref));
  if (!cmp.empty()) parts.push_back(fmt::format("Cmp{}{}", link, cmp));
  return join(parts, "; ");
}

SideResult side_result(const Dataset& data, MeasurementId id) {
  if (id == MeasurementId::none) return {};
  const Measurement& side = data.measurements[index_of(id)];
  if (!has_usable_time(side)) return {id, side.device};
  return {id, side.device, side.time_s, side.noise, side[bandwidth_metric]};
}

void set_estimate(ComparedRow& row, const ChangeEstimate& estimate) {
  static constexpr std::array statuses{RowStatus::faster, RowStatus::slower, RowStatus::same,
                                       RowStatus::unsure};
  row.estimate = estimate;
  // Readers check a change against the two times beside it, so show their ratio where the interval allows.
  if (const double ref_s = row.ref.time_s.value_or(0); ref_s > 0 && !row.kernel) {
    row.estimate->change = std::clamp(row.cmp.time_s.value_or(0) / ref_s - 1, estimate.low, estimate.high);
  }
  if (!row.stand_in.empty() && estimate.verdict == Verdict::same) {
    row.estimate->verdict = Verdict::unsure;
    row.reason = "the stand-in shows no change";
    return;
  }
  row.status = statuses.at(index_of(estimate.verdict));
  if (row.status != RowStatus::unsure) return;

  const std::string after = row.rounds > 0 ? " after " + count_of(row.rounds, "round") : "";
  const double reach = (estimate.high - estimate.low) / 2;
  if (!row.is_bounded()) {
    row.reason =
        row.rounds > 0 ? "too few rounds to bound the change: " + std::to_string(row.rounds) : "too noisy";
  } else if (row.rounding > row.margin && row.rounding > reach / 2) {
    row.reason = fmt::format("the times are rounded, which leaves ±{}", format_percent(row.rounding));
  } else if (row.is_noise_assumed) {
    row.reason = fmt::format("no noise figure, so {} is assumed", format_percent(assumed_noise, 0));
  } else if (reach > row.margin) {
    row.reason = fmt::format("too noisy{}: ±{} against a margin of {}", after, format_percent(reach),
                             format_percent(row.margin));
  } else {
    row.reason = fmt::format("too close to the margin of {}{}", format_percent(row.margin), after);
  }
}

void judge_rounds(ComparedRow& row, const Measurement& ref, const Measurement& cmp, const Margin& margin,
                  std::size_t comparisons) {
  row.rounds = std::min(ref.rounds_s.size(), cmp.rounds_s.size());
  const PrintedDoubt printed(ref, cmp);
  const ChangeEstimate estimate =
      judge_paired(ref.rounds_s, cmp.rounds_s, printed.margin_for(margin), comparisons);
  set_estimate(row, row.rounding > 0 ? printed.widened(estimate, row.margin) : estimate);
}

/// Settles all but the rows from separate runs, which are judged together. Returns whether this is one.
bool judge_match(ComparedRow& row, const Measurement& ref, const Measurement& cmp, const Margin& margin,
                 std::size_t comparisons) {
  row.is_identical_code = !ref.code_digest.empty() && ref.code_digest == cmp.code_digest;
  row.is_unchanged = ref.is_unchanged && cmp.is_unchanged;
  row.stand_in = cmp.stand_in.empty() ? ref.stand_in : cmp.stand_in;
  row.reported = cmp.reported.empty() ? ref.reported : cmp.reported;
  if (!row.ref.time_s || !row.cmp.time_s) {
    row.status = has_failed(ref) || has_failed(cmp) ? RowStatus::failed : RowStatus::not_measured;
    row.reason = say_per_side(problem_of(ref), problem_of(cmp), " ");
    return false;
  }
  row.note = ref.note == cmp.note ? ref.note : say_per_side(ref.note, cmp.note, ": ");
  const double ref_s = row.kernel ? row.kernel->ref.total_s : *row.ref.time_s;
  const double cmp_s = row.kernel ? row.kernel->cmp.total_s : *row.cmp.time_s;
  const PrintedDoubt printed(ref, cmp);
  row.margin = printed.margin_for(margin).fraction_at(ref_s);
  row.rounding = std::expm1(std::max(printed.raised, printed.lowered));
  if (!ref.rounds_s.empty() && !cmp.rounds_s.empty()) {
    judge_rounds(row, ref, cmp, margin, comparisons);
    return false;
  }
  if (ref_s > 0 && cmp_s > 0) return true;
  row.reason = "a time of zero has no ratio";
  return false;
}

void describe_unmatched(ComparedRow& row, const Measurement& only) {
  const RowStatus unmatched = row.cmp.id == MeasurementId::none ? RowStatus::only_ref : RowStatus::only_cmp;
  row.status = has_failed(only) ? RowStatus::failed : unmatched;
  row.reason = problem_of(only);
  if (row.reason.empty()) row.note = only.note;
}

std::string with_build_name(const std::string& label, const ComparedRow& row) {
  return row.build_name.empty() ? label : fmt::format("{} ({})", label, row.build_name);
}

void shorten_names(std::vector<ComparedRow>& rows) {
  std::set<std::string> names;
  for (const ComparedRow& row : rows) names.insert(row.benchmark);
  const auto labels = benchmark_labels(names);
  for (ComparedRow& row : rows) row.short_name = labels.at(row.benchmark);
}

void hide_filtered(Comparison& comparison, const Dataset& data, const Filter& filter) {
  comparison.hidden = std::erase_if(comparison.rows, [&](const ComparedRow& row) {
    const auto passes = [&](const SideResult& side) {
      return side.id != MeasurementId::none &&
             filter.matches(data.measurements[index_of(side.id)], row.build, to_string(row.status));
    };
    return !passes(row.ref) && !passes(row.cmp);
  });
  comparison.is_chosen_by_verdict = comparison.hidden > 0 && filter.tests_verdict();
  comparison.unmet_words = unmet_words(filter, data);
}

/// Two checkouts are told apart by where their paths part. The rest is noise in a title, and may be private.
void drop_shared_folder(std::string& ref, std::string& cmp) {
  if (!ref.starts_with('/') || !cmp.starts_with('/')) return;
  const auto shared = std::string_view(ref.begin(), std::ranges::mismatch(ref, cmp).in1);
  const auto length = shared.substr(0, shared.find(" flags:")).rfind('/') + 1;
  ref.erase(0, length);
  cmp.erase(0, length);
}

void add_builds(Comparison& comparison, const Dataset& data, const BuildLabel& baseline,
                const std::vector<BuildLabel>& others) {
  if (const Build* ref = data.find_build(baseline)) {
    comparison.ref_name = ref->description();
    comparison.builds.push_back(*ref);
  } else if (baseline != ref_label) {
    comparison.ref_name = baseline.text;
  }
  std::vector<std::string> names;
  for (const BuildLabel& label : others) {
    const Build* build = data.find_build(label);
    if (others.size() > 1) names.push_back(label.text);
    if (build == nullptr) continue;
    if (others.size() == 1) names.push_back(build->description());
    comparison.builds.push_back(*build);
  }
  comparison.cmp_name = names.size() > 4 ? count_of(names.size(), "build") : join(names, ", ");
  drop_shared_folder(comparison.ref_name, comparison.cmp_name);
}

void add_trace_totals(Comparison& comparison, const Dataset& data, const TracedLaunches& launches) {
  const auto added_s = [](const ComparedRow& row) { return row.kernel ? row.kernel->added_s() : 0; };
  std::ranges::stable_sort(comparison.rows, std::greater(),
                           [&](const ComparedRow& row) { return std::abs(added_s(row)); });
  KernelChange sum;
  for (const ComparedRow& row : comparison.rows) sum += row.kernel.value_or(KernelChange());
  comparison.trace = trace_totals(data, launches, sum, comparison.margin, comparison.hidden == 0);
}

/// pair_datasets() marks a fact that the sides do not share.
std::string describe_cache_modes(const Dataset& data) {
  const auto mode = [&](const char* name) {
    const auto fact = std::ranges::find(data.provenance, name, &Fact::name);
    return fact == data.provenance.end() ? "not stated" : elide(fact->value, 80);
  };
  const std::string ref = mode("Cache (Ref)");
  const std::string cmp = mode("Cache (Cmp)");
  // Tools that state no mode flush the cache.
  if (ref != "warm" && cmp != "warm") return {};
  return fmt::format("The cache modes differ (Ref: {}; Cmp: {}), which alone changes the times.", ref, cmp);
}

}  // namespace

std::string_view to_string(RowStatus status) {
  static constexpr std::array<std::string_view, 8> names{
      "failed", "slower", "faster", "unsure", "same", "not measured", "only in Ref", "only in Cmp"};
  return names.at(index_of(status));
}

bool ComparedRow::is_bounded() const {
  return estimate && std::isfinite(estimate->high);
}

std::string ComparedRow::device() const {
  if (ref.device.empty() || cmp.device.empty() || ref.device == cmp.device) {
    return ref.device.empty() ? cmp.device : ref.device;
  }
  return ref.device + " → " + cmp.device;
}

std::string ComparedRow::label() const {
  return with_build_name(std::string(trim(short_name + " " + axes.label())), *this);
}

std::string ComparedRow::label_within_benchmark() const {
  return axes.empty() ? label() : with_build_name(axes.label(), *this);
}

std::size_t Comparison::count(RowStatus status) const {
  return std::ranges::count(rows, status, &ComparedRow::status);
}

std::size_t Comparison::count_unmatched(Side side) const {
  return std::ranges::count_if(rows, [&](const ComparedRow& row) {
    return (side == Side::ref ? row.cmp : row.ref).id == MeasurementId::none;
  });
}

std::vector<BuildLabel> compared_builds(const Dataset& data) {
  std::vector<BuildLabel> labels;
  const auto add = [&](const BuildLabel& label) {
    if (data.side_of(label) == Side::cmp && std::ranges::find(labels, label) == labels.end())
      labels.push_back(label);
  };
  for (const Build& build : data.builds) add(build.label);
  for (const Measurement& row : data.measurements) add(row.build);
  return labels.empty() ? std::vector{cmp_label} : labels;
}

bool has_sides(const Dataset& data) {
  const auto is_labelled = [](const BuildLabel& label) { return !label.empty(); };
  return std::ranges::any_of(data.builds, is_labelled, &Build::label) ||
         std::ranges::any_of(data.measurements, is_labelled, &Measurement::build);
}

bool are_two_traces(const Dataset& data) {
  const auto is_traced = [](const Measurement& row) { return row.kind == RowKind::traced_kernel; };
  return !data.measurements.empty() && std::ranges::all_of(data.measurements, is_traced);
}

Comparison compare_sides(const Dataset& data, const std::optional<Margin>& margin, const Filter& filter) {
  const StageId stage = leading_stage(data, filter);
  Comparison comparison = compare_stage(data, stage, margin, filter);
  if (stage == leading_stage(data)) comparison.unjudged_attempt = unjudged_attempt(data);
  return comparison;
}

Comparison compare_stage(const Dataset& data, StageId stage, const std::optional<Margin>& margin,
                         const Filter& filter) {
  Comparison comparison{.margin = margin.value_or(recorded_margin(data)),
                        .pending = data.pending.value_or(0)};
  std::ranges::copy_if(data.warnings, std::back_inserter(comparison.losses),
                       [](const Warning& warning) { return warning.loss != Loss::none; });
  auto others = compared_builds(data);
  if (const auto staged = data.stages.find(stage); staged != data.stages.end()) {
    others.assign(staged->second.builds.begin() + 1, staged->second.builds.end());
    if (others.empty()) others = {cmp_label};
    if (!staged->second.is_finished) comparison.pending = std::max<std::size_t>(comparison.pending, 1);
  }
  add_builds(comparison, data, data.baseline_of(stage), others);
  comparison.unlike_conditions = describe_cache_modes(data);
  std::optional<TracedLaunches> launches;
  if (are_two_traces(data)) launches.emplace(data);
  std::vector<SummaryPair> summaries;
  std::vector<std::size_t> summary_rows;
  for (const auto& [ref_id, cmp_id, build] : match_sides(data, stage, others)) {
    const Measurement& first = data.measurements[index_of(ref_id == MeasurementId::none ? cmp_id : ref_id)];
    ComparedRow row{first.benchmark, first.axes, side_result(data, ref_id), side_result(data, cmp_id)};
    row.build = *build;
    if (launches) row.kernel = launches->change(ref_id, cmp_id);
    if (others.size() > 1) row.build_name = display_label(*build);
    if (ref_id == MeasurementId::none || cmp_id == MeasurementId::none) {
      describe_unmatched(row, first);
    } else if (const Measurement& cmp = data.measurements[index_of(cmp_id)];
               judge_match(row, first, cmp, comparison.margin, others.size())) {
      summaries.push_back(row.kernel ? row.kernel->summary() : estimate_pair(first, cmp));
      summary_rows.push_back(comparison.rows.size());
      row.is_noise_assumed = summaries.back().ref.is_noise_assumed || summaries.back().cmp.is_noise_assumed;
    }
    comparison.rows.push_back(std::move(row));
  }

  const auto verdicts = judge_summaries(summaries, comparison.margin);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    ComparedRow& row = comparison.rows[summary_rows[i]];
    set_estimate(row, verdicts[i].estimate);
    if (verdicts[i].is_held_back) row.reason = "could be chance among " + count_of(verdicts.size(), "row");
  }
  if (!comparison.rows.empty() && std::ranges::none_of(comparison.rows, &ComparedRow::is_matched)) {
    comparison.mismatch = describe_mismatch(data, others.front());
  }
  shorten_names(comparison.rows);
  hide_filtered(comparison, data, filter);
  if (launches && !comparison.rows.empty()) add_trace_totals(comparison, data, *launches);
  return comparison;
}

std::optional<double> geomean_change(const Comparison& comparison) {
  double sum = 0;
  double count = 0;
  for (const ComparedRow& row : comparison.rows) {
    if (!row.estimate || row.change() <= -1) continue;
    sum += std::log1p(row.change());
    ++count;
  }
  return count > 0 ? std::optional(std::expm1(sum / count)) : std::nullopt;
}

std::vector<const ComparedRow*> by_importance(const Comparison& comparison) {
  std::vector<const ComparedRow*> rows;
  rows.reserve(comparison.rows.size());
  for (const ComparedRow& row : comparison.rows) rows.push_back(&row);
  if (comparison.trace) return rows;
  std::ranges::stable_sort(rows, {}, [](const ComparedRow* row) {
    return std::pair(row->status, row->status == RowStatus::same ? 0 : -std::abs(row->change()));
  });
  return rows;
}

}  // namespace ks
