#include "engine/jobs/stages/bisect_findings.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

std::string name_suspects(const CommitGraph& graph, const SearchState& search, const std::string& cost) {
  if (search.suspects.size() == 1) {
    const git::Commit& commit = *graph.find(search.suspects.front());
    return fmt::format("{} “{}” made it slower: {} against its parent, in fresh rounds.",
                       short_commit(commit.id), elide(commit.subject, 120), cost);
  }
  std::vector<std::string> ids;
  ids.reserve(search.suspects.size());
  for (const std::string& id : search.suspects) ids.push_back(short_commit(id));
  return fmt::format(
      "One of {} made it slower, by {} together: {}. All but the last do not compile, fail, or stay unsure.",
      count_of(ids.size(), "commit"), cost, list_in_words(ids, 12));
}

/// Empty if the confirmed step accounts for all that each row lost.
std::string other_slowdowns(const BisectEvidence& evidence, const SearchState& search) {
  for (const std::string& row : evidence.slower_rows()) {
    const ChangeEstimate& total = evidence.totals().at(row);
    const auto step = evidence.confirmed_step(row);
    // Two runners seldom agree on a large change to within the margin.
    const double tolerance = std::max(evidence.margin_of(row), 0.15 * std::log1p(total.change));
    if (!step || (1 + total.change) / (1 + step->change) - 1 <= tolerance) continue;
    const bool is_sure = (1 + total.low) / (1 + step->high) - 1 > tolerance;
    const std::string before =
        fmt::format("--good {} --bad {}", short_commit(evidence.good()), short_commit(search.base));
    const std::string after =
        fmt::format("--good {} --bad {}", short_commit(search.suspects.back()), short_commit(evidence.bad()));
    const auto base = evidence.probed_change(search.base, evidence.margin());
    const bool is_base_slower = base && base->verdict == Verdict::slower;
    std::vector<std::string> ranges;
    if (search.base != evidence.good() &&
        (is_base_slower || row != evidence.clearest_row() || search.suspects.back() == evidence.bad()))
      ranges.push_back(before);
    if (search.suspects.back() != evidence.bad()) ranges.push_back(after);
    if (ranges.empty()) continue;
    return fmt::format(
        "The range {} more than one slowdown: {} lost {} in all, and only {} here. Bisect again with {}.",
        is_sure ? "has" : "may have", evidence.label_of(row), format_change(total.change),
        format_change(step->change), join(ranges, ", and with "));
  }
  return {};
}

}  // namespace

Bisection conclude_without_slowdown(const BisectEvidence& evidence) {
  const std::string ends =
      fmt::format("{} is slower than {}", short_commit(evidence.bad()), short_commit(evidence.good()));
  if (const std::size_t unsure = evidence.unsure_rows().size()) {
    return {
        .is_conclusive = false,
        .findings = {fmt::format(
            "Cannot tell whether {}: {} of {} stayed unsure. Try a longer --max-time or a wider --margin.",
            ends, unsure, count_of(evidence.totals().size(), "row"))}};
  }
  if (evidence.inputs().empty()) {
    return {.is_conclusive = false,
            .findings = {
                fmt::format("Cannot tell whether {}: the compiler read no file of the repository.", ends)}};
  }
  return {.findings = {fmt::format("No slowdown: {} is not slower than {} in any of {}.",
                                   short_commit(evidence.bad()), short_commit(evidence.good()),
                                   count_of(evidence.totals().size(), "row"))}};
}

Bisection conclude_bisection(const BisectEvidence& evidence, const CommitGraph& graph,
                             const SearchState& search) {
  const std::string& row = evidence.clearest_row();
  const double total = evidence.totals().at(row).change;
  const auto step = evidence.confirmed_step(row);
  const std::string whole =
      fmt::format("{} lost {} over the range", evidence.label_of(row), format_change(total));
  const std::string suspect = short_commit(search.suspects.back());
  if (!step || step->verdict != Verdict::slower) {
    const bool is_small = step && std::isfinite(step->high) && step->high < total / 2;
    return {
        .candidates = graph.touching(evidence.inputs()),
        .is_conclusive = false,
        .findings = {fmt::format("{}: {}, but {}, where the search ended, {} {}.",
                                 is_small ? "The slowdown is gradual" : "No commit was confirmed", whole,
                                 suspect, step ? "is not shown to be slower than" : "cannot be compared with",
                                 short_commit(search.base))}};
  }
  double log_sum = 0;
  std::size_t slower = 0;
  for (const std::string& other : evidence.slower_rows()) {
    const auto own = evidence.confirmed_step(other);
    if (!own || own->verdict != Verdict::slower) continue;
    log_sum += std::log1p(own->change);
    ++slower;
  }
  const double change = std::expm1(log_sum / static_cast<double>(slower));
  Bisection bisection{search.suspects, change};
  if (std::log1p(step->change) < 0.25 * std::log1p(total)) {
    bisection.findings = {
        fmt::format("The slowdown is gradual: {}, and {}, where the search ended, adds only {} of that.",
                    whole, suspect, format_change(step->change))};
    return bisection;
  }
  const std::string rows =
      slower == 1 ? " in " + evidence.label_of(row) : fmt::format(" over {} rows", slower);
  bisection.findings = {name_suspects(graph, search, format_change(change) + rows),
                        other_slowdowns(evidence, search)};
  std::erase(bisection.findings, "");
  return bisection;
}

}  // namespace ks
