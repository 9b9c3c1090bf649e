#include "engine/analysis/compare/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/compare/build_findings.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"

namespace ks {
namespace {

std::string not_made(std::size_t pending) {
  return fmt::format("{} {} not made", count_of(pending, "measurement"), pending == 1 ? "was" : "were");
}

bool is_one_sided(const ComparedRow& row) {
  return row.status == RowStatus::not_measured && row.ref.time_s.has_value() != row.cmp.time_s.has_value();
}

/// A trace may hold kernels of no length.
bool is_unbounded(const ComparedRow& row) {
  return row.status == RowStatus::unsure && !row.is_bounded() &&
         (row.estimate || row.ref.time_s != row.cmp.time_s);
}

/// A result that both sides skip is missed by neither.
void add_lost_results(std::vector<std::string>& phrases, const Comparison& comparison) {
  const bool has_unmatched = !std::ranges::all_of(comparison.rows, &ComparedRow::is_matched);
  const auto worst = std::ranges::max_element(comparison.losses, {}, &Warning::loss);
  if (worst == comparison.losses.end() || (worst->loss == Loss::skipped && !has_unmatched)) return;
  phrases.push_back(fmt::format("results are missing ({})", elide(worst->text(), 240)));
}

/// As when a folder is named one level too deep, or a run falls back to the CPU, whose workloads include
/// nothing of the library.
void add_unread_code(std::vector<std::string>& phrases, const std::vector<Build>& builds) {
  std::vector<std::string> names;
  for (const Build& build : builds) {
    if (build.named_code == NamedCode::unread) names.push_back(build.name);
  }
  if (!names.empty()) phrases.push_back("the compiler read no file of " + list_in_words(names));
}

/// A library's checkout goes before the workload's own, which may be where the user's change is.
void add_other_repository(std::vector<std::string>& phrases, const Comparison& comparison) {
  const auto& builds = comparison.builds;
  const auto is_in_doubt = [](const Build& build) {
    return !build.new_files.empty() && build.checkouts.size() > 1;
  };
  const auto revised = std::ranges::find_if(builds, is_in_doubt);
  if (revised == builds.end() || is_one_build(comparison)) return;
  const auto is_like_it = [&](const Build& build) {
    return has_same_source(build, *revised) && build.flags == revised->flags;
  };
  if (!std::ranges::all_of(builds, is_like_it)) return;
  phrases.push_back(fmt::format("{} is a revision of {}, where nothing has changed, and not of {}",
                                revised->name, revised->checkouts[0].repository,
                                revised->checkouts[1].repository));
}

}  // namespace

std::string unfinished_notice(const Dataset& data) {
  return data.is_complete() ? "" : fmt::format("Unfinished run: {}.", not_made(data.pending.value_or(0)));
}

bool is_likely_changed(const ComparedRow& row) {
  if (row.status != RowStatus::unsure || !row.estimate) return false;
  constexpr double far_past_margin = 0.1;
  // Rates are printed with more digits than whole milliseconds are.
  const bool asks_rates = row.rounding > row.margin && row.ref.bytes_per_s && row.cmp.bytes_per_s;
  const double change =
      asks_rates ? row.ref.bytes_per_s.value_or(1) / row.cmp.bytes_per_s.value_or(1) - 1 : row.change();
  const double excess = std::abs(change) - row.margin;
  // Among separate runs, some intervals leave out zero by chance or by drift.
  const bool excludes_zero = row.rounds > 0 && (row.estimate->low > 0 || row.estimate->high < 0);
  return excess > (excludes_zero ? 0 : far_past_margin);
}

std::vector<std::string> missing_evidence(const Comparison& comparison) {
  std::vector<std::string> phrases;
  const auto add_rows = [&](auto test, std::string_view what) {
    if (const std::size_t count = std::ranges::count_if(comparison.rows, test))
      phrases.push_back(fmt::format("{} {}", count_of(count, "row"), what));
  };
  if (comparison.pending > 0) phrases.push_back("the run is unfinished: " + not_made(comparison.pending));
  if (!comparison.unjudged_attempt.empty()) phrases.push_back(elide(comparison.unjudged_attempt, 240));
  add_rows([](const ComparedRow& row) { return row.status == RowStatus::failed; }, "failed");
  add_rows(is_one_sided, "measured on one side only");
  add_rows(is_unbounded, "with no bound on the change");
  add_rows([](const ComparedRow& row) { return !row.stand_in.empty(); }, "not of the library's public call");
  add_lost_results(phrases, comparison);
  if (!comparison.unmet_words.empty())
    phrases.push_back("the filter finds no " + elide(list_in_words(comparison.unmet_words), 240));
  add_unread_code(phrases, comparison.builds);
  add_other_repository(phrases, comparison);
  const auto is_evidence = [](const ComparedRow& row) { return row.is_bounded() || row.is_unchanged; };
  if (std::ranges::none_of(comparison.rows, &ComparedRow::is_matched)) {
    phrases.emplace_back("no rows match");
  } else if (phrases.empty() && std::ranges::none_of(comparison.rows, is_evidence)) {
    phrases.emplace_back("no row was measured on both sides");
  }
  return phrases;
}

}  // namespace ks
