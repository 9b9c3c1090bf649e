#include "engine/analysis/kernels/kernel_statistics.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "engine/analysis/host/launch_origins.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/selection/dispatch_filter.h"
#include "engine/analysis/tables/cells.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/enum_names.h"
#include "engine/base/error.h"

namespace ks {
namespace {

constexpr std::array<std::string_view, 3> kernel_grouping_names{"kernel", "template", "operator"};

struct KernelTally {
  KernelStatistics statistics;
  std::vector<Nanoseconds> times;
  std::size_t latency_count = 0;
  double bytes = 0;
  double nanoseconds_with_bytes = 0;

  void add(const Dispatch& row, std::size_t position, std::uint64_t bytes_moved, TimeSpan span) {
    const Nanoseconds duration = row.duration();
    const bool is_first = statistics.count++ == 0;
    statistics.sum_ns =
        saturating_sum(statistics.sum_ns, std::min(row.end, span.end) - std::max(row.begin, span.begin));
    if (is_first || duration < statistics.min_ns) statistics.min_ns = duration;
    if (is_first || duration > statistics.max_ns) {
      statistics.max_ns = duration;
      statistics.longest_row = position;
    }
    if (row.queued != unknown_time) ++latency_count;
    if (bytes_moved == 0) return;
    bytes += static_cast<double>(bytes_moved);
    nanoseconds_with_bytes += static_cast<double>(duration);
  }
};

/// Goes over the rows once for the totals and once for each median, so that it holds 8 bytes a row.
class KernelCounter {
 public:
  KernelCounter(const Dataset& data, const KernelQuery& query, std::stop_token stop)
      : table_(data.dispatches),
        filter_(query.filter, data),
        span_(query.span),
        stop_(std::move(stop)),
        shares_(data, span_, stop_) {
    if (query.grouping == KernelGrouping::host_operator) {
      for (const std::string& name : origins_.emplace(data).operators())
        tallies_.emplace_back().statistics.name = name;
      return;
    }
    Interner<std::uint32_t, std::string> groups;
    for (const std::string& name : table_.names.values()) {
      group_of_name_.push_back(groups.intern(query.grouping == KernelGrouping::kernel_template
                                                 ? kernel_template_name(name)
                                                 : full_kernel_name(name)));
    }
    for (const std::string& name : groups.values()) tallies_.emplace_back().statistics.name = name;
  }

  std::vector<KernelStatistics> count() {
    for_each_row([&](KernelTally& tally, const Dispatch& row, std::size_t position) {
      tally.add(row, position, row.launch == LaunchId::none ? 0 : table_.launches[row.launch].bytes_moved,
                span_.value_or(TimeSpan{row.begin, row.end}));
      tally.statistics.dram.add(shares_.find(position), row.duration());
    });
    find_median_durations();
    find_median_latencies();
    std::vector<KernelStatistics> kernels;
    for (KernelTally& tally : tallies_) {
      if (tally.nanoseconds_with_bytes > 0)
        tally.statistics.bytes_per_s = tally.bytes / tally.nanoseconds_with_bytes * 1e9;
      if (tally.statistics.count > 0) kernels.push_back(std::move(tally.statistics));
    }
    return kernels;
  }

 private:
  template <class Visit>
  void for_each_row(Visit visit) {
    for (std::size_t block = 0; block < table_.block_count(); ++block) {
      if (stop_.stop_requested()) throw Cancelled();
      std::size_t position = block * DispatchTable::block_size;
      for (const Dispatch& row : table_.block(block)) {
        if ((!span_ || span_->overlaps(row.begin, row.end)) && table_.activity(row) == Activity::kernel &&
            filter_.passes(row)) {
          visit(tallies_[origins_ ? origins_->operator_of(position) : group_of_name_[index_of(row.name)]],
                row, position);
        }
        ++position;
      }
    }
  }

  void find_median_durations() {
    for (KernelTally& tally : tallies_) tally.times.reserve(tally.statistics.count);
    for_each_row(
        [](KernelTally& tally, const Dispatch& row, std::size_t) { tally.times.push_back(row.duration()); });
    for (KernelTally& tally : tallies_) {
      if (!tally.times.empty())
        tally.statistics.median_ns = median_time(tally.times.begin(), tally.times.end());
      tally.times.clear();
    }
  }

  void find_median_latencies() {
    if (std::ranges::none_of(tallies_, [](const KernelTally& tally) { return tally.latency_count > 0; }))
      return;
    for_each_row([](KernelTally& tally, const Dispatch& row, std::size_t) {
      if (row.queued != unknown_time) tally.times.push_back(row.begin - row.queued);
    });
    for (KernelTally& tally : tallies_) {
      if (tally.times.empty()) continue;
      tally.statistics.median_launch_latency_ns = median_time(tally.times.begin(), tally.times.end());
    }
  }

  const DispatchTable& table_;
  DispatchFilter filter_;
  std::optional<TimeSpan> span_;
  std::stop_token stop_;
  DramShares shares_;
  std::vector<std::uint32_t> group_of_name_;
  std::optional<LaunchOrigins> origins_;
  std::vector<KernelTally> tallies_;
};

}  // namespace

std::string_view to_string(KernelGrouping grouping) {
  return kernel_grouping_names.at(index_of(grouping));
}

std::optional<KernelGrouping> parse_kernel_grouping(std::string_view name) {
  return enum_named<KernelGrouping>(kernel_grouping_names, name);
}

std::vector<KernelStatistics> kernel_statistics(const Dataset& data, const KernelQuery& query,
                                                const std::stop_token& stop) {
  auto kernels = KernelCounter(data, query, stop).count();
  std::ranges::sort(kernels, [](const KernelStatistics& a, const KernelStatistics& b) {
    return std::tie(b.sum_ns, a.name) < std::tie(a.sum_ns, b.name);
  });
  std::vector<std::string> names(kernels.size());
  std::ranges::transform(kernels, names.begin(), &KernelStatistics::name);
  if (query.grouping == KernelGrouping::host_operator) {
    for (std::string& name : names) name = elide(name, 120);
  } else {
    names = distinct_kernel_names(names);
  }
  for (std::size_t i = 0; i < kernels.size(); ++i) kernels[i].short_name = std::move(names[i]);
  return kernels;
}

Table kernel_table(const std::vector<KernelStatistics>& kernels, KernelGrouping grouping) {
  const bool is_by_operator = grouping == KernelGrouping::host_operator;
  double total = 0;
  bool has_latency = false;
  bool has_bandwidth = false;
  bool has_dram = false;
  bool has_doubt = false;
  for (const KernelStatistics& kernel : kernels) {
    total += static_cast<double>(kernel.sum_ns);
    has_latency = has_latency || kernel.median_launch_latency_ns;
    has_bandwidth = has_bandwidth || kernel.bytes_per_s;
    has_dram = has_dram || kernel.dram.bytes_per_s();
    has_doubt = has_doubt || kernel.dram.doubt() != ShareDoubt::none;
  }
  Table table{is_by_operator ? "Operators by kernel time" : "Kernels by total time",
              {{is_by_operator ? "Operator" : "Kernel", ""},
               {"Count", ""},
               {"Total", "ns"},
               {"Share", ""},
               {"Min", "ns"},
               {"Median", "ns"},
               {"Max", "ns"}},
              {}};
  if (has_latency) table.columns.push_back({"Median latency", "ns"});
  if (has_bandwidth) table.columns.push_back({"Bandwidth", "B/s"});
  if (has_dram) table.columns.push_back({"Measured DRAM", "B/s"});
  if (has_doubt) table.columns.push_back({"Doubt", ""});
  for (const KernelStatistics& kernel : kernels) {
    const double share = total > 0 ? static_cast<double>(kernel.sum_ns) / total : 0;
    std::vector<Cell> row{kernel.short_name,
                          count_cell(kernel.count),
                          nanoseconds_cell(kernel.sum_ns),
                          percent_cell(share),
                          nanoseconds_cell(kernel.min_ns),
                          nanoseconds_cell(kernel.median_ns),
                          nanoseconds_cell(kernel.max_ns)};
    row[0].whole_text = kernel.name;
    if (has_latency) row.push_back(nanoseconds_cell(kernel.median_launch_latency_ns));
    if (has_bandwidth) row.push_back(rate_cell(kernel.bytes_per_s, "B/s"));
    if (has_dram) row.push_back(rate_cell(kernel.dram.bytes_per_s(), "B/s"));
    if (has_doubt) row.emplace_back(std::string(describe(kernel.dram.doubt())));
    table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace ks
