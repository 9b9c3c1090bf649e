// How often each kernel ran, and for how long.
#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/analysis/bandwidth/dram_shares.h"
#include "engine/analysis/timeline/time_span.h"
#include "engine/base/table.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

enum class KernelGrouping : std::uint8_t {
  kernel,
  kernel_template,  ///< One entry for all instances of a template.
  host_operator,    ///< One entry for all that an operator launched.
};

/// "kernel", "template" or "operator".
std::string_view to_string(KernelGrouping grouping);
std::optional<KernelGrouping> parse_kernel_grouping(std::string_view name);

struct KernelQuery {
  Filter filter;
  /// Keeps the dispatches that overlap this span. Only their time within it counts towards the total.
  std::optional<TimeSpan> span;
  KernelGrouping grouping = KernelGrouping::kernel;
};

struct KernelStatistics {
  std::string name;        ///< Whole and demangled, or that of the template or operator.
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
  /// Measured, where `bytes_per_s` is declared.
  DramTotal dram;
};

/// Kernels only, longest total first. Throws Cancelled.
std::vector<KernelStatistics> kernel_statistics(const Dataset& data, const KernelQuery& query = {},
                                                const std::stop_token& stop = {});

/// Names are short, and whole in CSV. Leaves out the columns that no kernel has a value for.
Table kernel_table(const std::vector<KernelStatistics>& kernels,
                   KernelGrouping grouping = KernelGrouping::kernel);

}  // namespace ks
