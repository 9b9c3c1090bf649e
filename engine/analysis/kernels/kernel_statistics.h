// How often each kernel ran, and for how long.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/analysis/timeline/time_span.h"
#include "engine/base/table.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

struct KernelQuery {
  Filter filter;
  /// Keeps the dispatches that overlap this span. Each counts with its whole duration.
  std::optional<TimeSpan> span;
  /// One entry for all instances of a template.
  bool by_template = false;
};

struct KernelStatistics {
  std::string name;        ///< Whole and demangled, or that of the template.
  std::string short_name;  ///< Unlike that of any other kernel in the result.
  std::size_t count = 0;
  Nanoseconds sum_ns = 0;
  Nanoseconds min_ns = 0;
  Nanoseconds median_ns = 0;
  Nanoseconds max_ns = 0;
  std::optional<Nanoseconds> median_launch_latency_ns;
  /// Bytes over time, of the dispatches whose bytes are known.
  std::optional<double> bytes_per_s;
  std::size_t longest_row = 0;  ///< In the dispatch table.
};

/// Kernels only, longest total first. Throws Cancelled.
std::vector<KernelStatistics> kernel_statistics(const Dataset& data, const KernelQuery& query = {},
                                                const std::stop_token& stop = {});

/// Names are short, and whole in CSV. Leaves out the columns that no kernel has a value for.
Table kernel_table(const std::vector<KernelStatistics>& kernels);

}  // namespace ks
