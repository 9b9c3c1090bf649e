#include "engine/analysis/compare/build_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/analysis/tables/wording.h"

namespace ks {
namespace {

template <class Same>
bool all_builds_are(const Comparison& comparison, Same same) {
  return std::ranges::all_of(comparison.builds,
                             [&](const Build& build) { return same(build, comparison.builds.front()); });
}

bool are_sealed(const Comparison& comparison) {
  return comparison.builds.size() > 1 &&
         std::ranges::none_of(comparison.builds, [](const Build& build) { return build.inputs.empty(); });
}

/// The benchmarks all of whose rows ran the same code in the same time.
std::vector<std::string> unreached_benchmarks(const Comparison& comparison) {
  std::map<std::string, bool> is_unreached;
  for (const ComparedRow& row : comparison.rows) {
    bool& unreached = is_unreached.try_emplace(row.short_name, true).first->second;
    unreached = unreached && row.is_identical_code && !row.is_changed() && row.status != RowStatus::failed;
  }
  std::vector<std::string> names;
  for (const auto& [name, unreached] : is_unreached) {
    if (unreached) names.push_back(name);
  }
  return names;
}

void add_identical_code(std::vector<std::string>& sentences, const Comparison& comparison) {
  const std::size_t identical = std::ranges::count_if(comparison.rows, &ComparedRow::is_identical_code);
  if (identical == 0) return;
  sentences.push_back(identical == comparison.rows.size()
                          ? "Both sides' device code is identical in every row."
                          : fmt::format("Both sides' device code is identical in {} of {} rows.", identical,
                                        comparison.rows.size()));
}

}  // namespace

std::string unreached_change(const Comparison& comparison) {
  const auto unreached = unreached_benchmarks(comparison);
  if (!are_sealed(comparison) || is_one_build(comparison) || unreached.empty()) return {};
  const bool source_differs = !all_builds_are(comparison, has_same_source);
  if (!source_differs &&
      all_builds_are(comparison, [](const Build& a, const Build& b) { return a.flags == b.flags; }))
    return "The builds have the same source and flags, so there is no change to measure.";
  return fmt::format(
      "The builds differ in their {}, so {} not reach your change: {}.", source_differs ? "source" : "flags",
      unreached.size() == 1 ? "this workload does" : "these workloads do", list_in_words(unreached));
}

bool is_one_build(const Comparison& comparison) {
  return !comparison.ref_name.empty() && comparison.ref_name == comparison.cmp_name;
}

std::vector<std::string> build_findings(const Comparison& comparison) {
  std::vector<std::string> sentences;
  add_identical_code(sentences, comparison);
  for (const Build& build : comparison.builds) {
    std::vector<std::string> edited;
    for (const Checkout& checkout : build.checkouts) {
      for (const auto& entry : checkout.patches) edited.push_back(entry.first);
    }
    if (!edited.empty()) {
      sentences.push_back(fmt::format("{} has uncommitted changes to {} (edit {}).",
                                      display_label(build.label), list_in_words(edited), build.edit_id()));
    }
    if (build.new_files.empty()) continue;
    sentences.push_back(fmt::format("{} takes from the work tree what its revision lacks: {}.",
                                    display_label(build.label),
                                    list_in_words({build.new_files.begin(), build.new_files.end()}, 20)));
  }
  return sentences;
}

}  // namespace ks
