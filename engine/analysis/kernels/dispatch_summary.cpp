#include "engine/analysis/kernels/dispatch_summary.h"

#include <string>
#include <unordered_set>
#include <vector>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/timeline/time_span.h"

namespace ks {

std::optional<DispatchSummary> summarize_dispatches(const DispatchTable& table) {
  DispatchSummary summary;
  TimeSpan span{max_time, -max_time};
  std::vector<bool> has_run(table.names.size());
  std::vector<Nanoseconds> latencies;
  table.for_each([&](const Dispatch& row) {
    if (table.activity(row) != Activity::kernel) return;
    ++summary.count;
    summary.sum_ns = saturating_sum(summary.sum_ns, row.duration());
    span = span.joined({row.begin, row.end});
    has_run[index_of(row.name)] = true;
    if (row.queued == unknown_time) return;
    // Growing by doubling would need half as much memory again at the largest step.
    if (latencies.empty()) latencies.reserve(table.size());
    latencies.push_back(row.begin - row.queued);
  });
  if (summary.count == 0) return std::nullopt;

  std::unordered_set<std::string> names;
  for (std::size_t i = 0; i < has_run.size(); ++i) {
    if (has_run[i]) names.insert(full_kernel_name(table.names.values()[i]));
  }
  summary.kernels = names.size();
  summary.span_ns = span.length();
  if (!latencies.empty()) summary.median_launch_latency_ns = median_time(latencies.begin(), latencies.end());
  return summary;
}

}  // namespace ks
