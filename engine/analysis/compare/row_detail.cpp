#include "engine/analysis/compare/row_detail.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/base/statistics.h"
#include "engine/base/units.h"

namespace ks {
namespace {

std::vector<double> sorted_samples_of(const Dataset& data, const SideResult& side) {
  if (!side.time_s) return {};
  const Measurement& measurement = data.measurements[index_of(side.id)];
  auto samples = measurement.samples_s.empty() ? measurement.rounds_s : measurement.samples_s;
  std::erase_if(samples, [](double sample) { return !std::isfinite(sample); });
  std::ranges::sort(samples);
  return samples;
}

void widen_for_side(RowDetail& detail, const SideResult& side, const std::vector<double>& sorted) {
  if (!side.time_s) return;
  const double reach = sorted.empty() ? 2 * std::min(side.noise.value_or(0), 0.5) * *side.time_s : 0;
  double low = *side.time_s - reach;
  double high = *side.time_s + reach;
  if (!sorted.empty()) {
    const double first = quantile_of_sorted(sorted, 0.1);
    const double last = quantile_of_sorted(sorted, 0.9);
    low = std::min(low, std::max(sorted.front(), first - 2 * (last - first)));
    high = std::max(high, std::min(sorted.back(), last + 2 * (last - first)));
  }
  detail.low_s = std::min(detail.low_s, low);
  detail.high_s = std::max(detail.high_s, high);
}

SampleHistogram sample_histogram(const std::vector<double>& samples, const RowDetail& range) {
  if (samples.empty()) return {};
  constexpr std::size_t bins = 48;
  SampleHistogram histogram{std::vector(bins, 0.0), samples.size()};
  for (const double sample : samples) {
    const double position = (sample - range.low_s) / (range.high_s - range.low_s);
    if (position >= 0 && position < 1) {
      histogram.shares[static_cast<std::size_t>(position * bins)] += 1 / static_cast<double>(samples.size());
    } else {
      ++histogram.outside;
    }
  }
  return histogram;
}

std::vector<KernelUse> kernels_used_by(const DispatchTable& table, MeasurementId id) {
  if (id == MeasurementId::none) return {};
  std::vector<Dispatch> rows;
  table.for_each([&](const Dispatch& row) {
    if (row.measurement == id && table.activity(row) == Activity::kernel) rows.push_back(row);
  });
  return kernel_uses(table, rows);
}

std::string launch_extent_text(const std::array<std::uint32_t, 3>& extent) {
  if (extent[0] == 0) return {};
  return extent[1] > 1 || extent[2] > 1 ? fmt::format("{}×{}×{}", extent[0], extent[1], extent[2])
                                        : format_count(extent[0]);
}

/// In the order of the table's columns.
std::vector<std::string> kernel_use_texts(const KernelUse& kernel) {
  const Launch& launch = kernel.launch;
  return {kernel_template_name(kernel.name),
          format_seconds(kernel.median_s),
          launch.registers ? format_count(*launch.registers) : "",
          launch.shared_bytes ? format_count(*launch.shared_bytes) + " B" : "",
          launch_extent_text(launch.grid),
          launch_extent_text(launch.block),
          format_count(kernel.count),
          kernel.name};
}

}  // namespace

RowDetail row_detail(const Dataset& data, const ComparedRow& row) {
  RowDetail detail;
  detail.kernels = pair_kernels(kernels_used_by(data.dispatches, row.ref.id),
                                kernels_used_by(data.dispatches, row.cmp.id));
  if (!row.ref.time_s && !row.cmp.time_s) return detail;

  const auto ref = sorted_samples_of(data, row.ref);
  const auto cmp = sorted_samples_of(data, row.cmp);
  detail.low_s = std::numeric_limits<double>::max();
  widen_for_side(detail, row.ref, ref);
  widen_for_side(detail, row.cmp, cmp);
  const double padding = std::max({(detail.high_s - detail.low_s) * 0.05, detail.high_s * 0.002, 1e-9});
  detail.low_s -= padding;
  detail.high_s += padding;
  detail.ref = sample_histogram(ref, detail);
  detail.cmp = sample_histogram(cmp, detail);
  return detail;
}

Table kernel_pair_table(const std::vector<KernelPair>& kernels) {
  Table table{"Kernels",
              {{"Kernel (Ref → Cmp)"},
               {"Time"},
               {"Registers"},
               {"Shared memory"},
               {"Grid"},
               {"Block"},
               {"Launches"},
               {"Full name"}},
              {}};
  for (const auto& [ref, cmp] : kernels) {
    const std::vector<std::string> absent(table.columns.size(), "none");
    const auto before = ref ? kernel_use_texts(*ref) : absent;
    const auto after = cmp ? kernel_use_texts(*cmp) : absent;
    auto& cells = table.rows.emplace_back();
    for (std::size_t i = 0; i < before.size(); ++i) {
      // Only the name says that a side lacks the kernel.
      const bool shows_both = before[i] != after[i] && (i == 0 || (ref && cmp));
      cells.emplace_back(shows_both ? before[i] + " → " + after[i] : (ref ? before[i] : after[i]));
    }
  }
  return table;
}

}  // namespace ks
