#include "engine/analysis/trace_diff/trace_findings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/analysis/trace_diff/waterfall.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

/// "rose from 447 ms to 802 ms (+79.46%, slower)".
std::string describe_move(double ref_s, double cmp_s, const std::optional<ChangeEstimate>& estimate) {
  const bool is_same = ref_s == cmp_s || (estimate && estimate->verdict == Verdict::same);
  const std::string move = fmt::format("{} from {} to {}",
                                       is_same         ? "went"
                                       : cmp_s > ref_s ? "rose"
                                                       : "fell",
                                       format_seconds(ref_s), format_seconds(cmp_s));
  return estimate
             ? fmt::format("{} ({}, {})", move, format_change(estimate->change), to_string(estimate->verdict))
             : move;
}

std::string steps_finding(const TraceTotals& totals) {
  const auto steps = static_cast<double>(totals.ref_steps);
  const KernelChange& kernels = totals.kernels;
  if (totals.ref_steps == totals.cmp_steps) {
    return fmt::format("Each trace has {}, so that is {} to {} a step.", count_of(totals.ref_steps, "step"),
                       format_seconds(kernels.ref.total_s / steps),
                       format_seconds(kernels.scaled_cmp_s / steps));
  }
  return fmt::format("Ref has {} and Cmp {}, so they are compared per step: Cmp's {} counts as {}.",
                     count_of(totals.ref_steps, "step"), format_count(totals.cmp_steps),
                     format_seconds(kernels.cmp.total_s), format_seconds(kernels.scaled_cmp_s));
}

std::string kernel_finding(const ComparedRow& row, const KernelChange& change) {
  std::string text =
      fmt::format("{} {} the most, {}: ", row.short_name, change.added_s() > 0 ? "added" : "saved",
                  format_seconds(std::abs(change.added_s())));
  if (!row.is_matched()) return text + (change.ref.count == 0 ? "it is new." : "it has vanished.");
  return text + fmt::format("{} in {} became {} in {}.", format_seconds(change.ref.total_s),
                            count_of(change.ref.count, "launch"), format_seconds(change.cmp.total_s),
                            format_count(change.cmp.count));
}

}  // namespace

std::string format_added(double seconds) {
  // Sums of doubles leave dust where parts cancel.
  constexpr double half_nanosecond = 0.5e-9;
  if (std::abs(seconds) < half_nanosecond) return "0";
  return (seconds > 0 ? "+" : "-") + format_seconds(std::abs(seconds));
}

std::string trace_headline(const TraceTotals& totals) {
  const std::string basis =
      totals.ref_steps == totals.cmp_steps ? "" : " for " + count_of(totals.ref_steps, "step");
  return fmt::format("Kernel time{} {}.", basis,
                     describe_move(totals.kernels.ref.total_s, totals.kernels.scaled_cmp_s, totals.estimate));
}

std::vector<std::string> trace_findings(const Comparison& comparison) {
  if (!comparison.trace) return {};
  const TraceTotals& totals = *comparison.trace;
  std::vector<std::string> findings;
  if (totals.ref_steps > 0) findings.push_back(steps_finding(totals));
  if (const std::string causes = describe_causes(causes_of(comparison.rows)); !causes.empty())
    findings.push_back("By cause: " + causes + ".");
  for (const double sign : {1, -1}) {
    const auto row = std::ranges::find_if(comparison.rows, [&](const ComparedRow& some) {
      return some.kernel && sign * some.kernel->added_s() > 0 && some.status != RowStatus::same;
    });
    if (row != comparison.rows.end())
      findings.push_back(kernel_finding(*row, row->kernel.value_or(KernelChange())));
  }
  if (const auto& elapsed = totals.elapsed) {
    findings.push_back(
        fmt::format("Elapsed time{} {}, and idle time {}.",
                    elapsed->ref.devices + elapsed->cmp.devices > 2 ? " of all devices" : "",
                    describe_move(elapsed->ref.total_s(), elapsed->cmp.total_s(), elapsed->estimate),
                    describe_move(elapsed->ref.idle_s, elapsed->cmp.idle_s, {})));
  }
  return findings;
}

std::vector<std::pair<RowStatus, std::string>> changed_totals(const Comparison& comparison) {
  if (!comparison.trace) return {};
  std::vector<std::pair<RowStatus, std::string>> changes;
  const auto add = [&](std::string_view what, const ChangeEstimate& estimate, double far_past_margin) {
    const bool is_unsure = estimate.verdict == Verdict::unsure;
    if (estimate.verdict == Verdict::same ||
        (is_unsure &&
         std::abs(estimate.change) <=
             comparison.margin.fraction_at(comparison.trace->kernels.ref.total_s) + far_past_margin))
      return;
    const RowStatus status = estimate.change > 0 ? RowStatus::slower : RowStatus::faster;
    changes.emplace_back(status, fmt::format("{} {}{} ({})", what, is_unsure ? "unsure but probably " : "",
                                             to_string(status), format_change(estimate.change)));
  };
  if (const auto& estimate = comparison.trace->estimate) add("kernel time", *estimate, 0.1);
  // It holds the host's time, which varies far more.
  if (const auto& elapsed = comparison.trace->elapsed) add("elapsed time", elapsed->estimate, 0.5);
  return changes;
}

}  // namespace ks
