#include "engine/analysis/causes/explained_rows.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <unordered_map>

#include "engine/analysis/bandwidth/dram_shares.h"
#include "engine/analysis/impact/impact.h"
#include "engine/analysis/kernels/kernel_name.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

ExplainedRow row_of_comparison(const ComparedRow& row) {
  return {.benchmark = row.benchmark,
          .axes = row.axes,
          .label = row.label(),
          .ref = row.ref.id,
          .cmp = row.cmp.id,
          .change = row.change(),
          .differs = row.status != RowStatus::same};
}

std::vector<ExplainedRow> rows_of_offset_types(const Dataset& data, const Margin& margin,
                                               const Filter& filter) {
  std::vector<ExplainedRow> rows;
  const auto has_offset_type = [](const Measurement& one) { return one.axes.find(offset_axis).has_value(); };
  if (std::ranges::none_of(data.measurements, has_offset_type)) return rows;
  const Impact impact = analyse_impact(data, {}, filter);
  if (impact.query.axis != offset_axis) return rows;
  for (const ImpactRow& benchmark : impact.rows) {
    for (const ImpactGroup& group : benchmark.groups) {
      for (const ImpactPoint& point : group.points) {
        const Measurement& result = data.measurements[index_of(point.measurement)];
        rows.push_back({result.benchmark, result.axes, configuration_label(result), impact.query.baseline,
                        group.value, point.baseline, point.measurement, point.ratio - 1,
                        std::abs(point.ratio - 1) > margin.fraction_at(result.time_s.value_or(0))});
      }
    }
  }
  return rows;
}

void add_causes(ExplainedRow& row) {
  const double sign = row.change.value_or(0) < 0 ? -1 : 1;
  std::ranges::stable_sort(row.kernels, std::greater(),
                           [&](const KernelVersions& kernel) { return sign * kernel.added_s(); });
  const SlowerSide slower = !row.change ? SlowerSide::unknown : sign < 0 ? SlowerSide::ref : SlowerSide::cmp;
  for (const KernelVersions& kernel : row.kernels) {
    // One traced sample is noisy, so a small change may show in no kernel. The first is looked at regardless.
    const bool is_first = &kernel == &row.kernels.front();
    const bool matters = sign * kernel.added_s() > 0.25 * std::abs(row.kernels.front().added_s());
    const bool is_faster_sides_own = row.change && !(sign < 0 ? kernel.ref : kernel.cmp);
    if (!is_faster_sides_own && (is_first || matters))
      std::ranges::move(find_causes(kernel, slower), std::back_inserter(row.causes));
  }
}

struct TracedSample {
  std::vector<Dispatch> rows;
  /// By the kernel's symbol.
  std::map<std::string_view, DramTotal> measured;
  std::map<std::string_view, double> declared_bytes;
};

std::unordered_map<MeasurementId, TracedSample> traced_samples(const Dataset& data,
                                                               std::span<const ExplainedRow> rows,
                                                               const std::stop_token& stop) {
  std::unordered_map<MeasurementId, TracedSample> samples;
  for (const ExplainedRow& row : rows) {
    if (row.differs) samples.insert({{row.ref, {}}, {row.cmp, {}}});
  }
  if (samples.empty()) return samples;
  const DispatchTable& table = data.dispatches;
  const DramShares shares(data, {}, stop);
  std::size_t count = 0;
  table.for_each([&](const Dispatch& dispatch) {
    const std::size_t position = count++;
    const auto own = samples.find(dispatch.measurement);
    if (own == samples.end() || table.activity(dispatch) == Activity::range) return;
    TracedSample& sample = own->second;
    const std::string& symbol = table.names[dispatch.name];
    sample.rows.push_back(dispatch);
    sample.measured[symbol].add(shares.find(position), dispatch.duration());
    if (dispatch.launch != LaunchId::none)
      sample.declared_bytes[symbol] += static_cast<double>(table.launches[dispatch.launch].bytes_moved);
  });
  return samples;
}

std::string why_uncounted(const Dataset& data) {
  for (const Fact& fact : data.provenance) {
    if (fact.name == counter_fact && fact.value.starts_with(no_counters))
      return fact.value.substr(no_counters.size());
  }
  return "on an NVIDIA GPU, `run --counters all` reads them for each row that differs";
}

void add_kernels(const Dataset& data, std::span<ExplainedRow> rows, const std::stop_token& stop) {
  auto samples = traced_samples(data, rows, stop);
  FigureReader reader(data);
  const auto figures_of = [&](std::optional<KernelUse>& use,
                              MeasurementId id) -> std::optional<KernelFigures> {
    if (!use) return std::nullopt;
    const Measurement& result = data.measurements[index_of(id)];
    const DramTotal measured = samples[id].measured.at(use->symbol);
    const auto declared = samples[id].declared_bytes.find(use->symbol);
    KernelFigures figures =
        reader.read(std::move(*use), result.build, parse_real(result.axes.find("Elements").value_or("")));
    if (measured.doubt() == ShareDoubt::none) figures.sampled_bytes = measured.bytes();
    if (declared != samples[id].declared_bytes.end() && declared->second > 0)
      figures.declared_bytes = declared->second;
    if (const auto own = data.kernel_metrics.find(id);
        own != data.kernel_metrics.end() && own->second.contains(figures.use.symbol))
      figures.counters = own->second.at(figures.use.symbol);
    return figures;
  };
  const DispatchTable& table = data.dispatches;
  for (ExplainedRow& row : rows) {
    if (stop.stop_requested()) throw Cancelled();
    // A side that was not traced would seem to have launched nothing.
    if (!row.differs || samples[row.ref].rows.empty() || samples[row.cmp].rows.empty()) continue;
    for (KernelPair& pair :
         pair_kernels(kernel_uses(table, samples[row.ref].rows), kernel_uses(table, samples[row.cmp].rows)))
      row.kernels.push_back({figures_of(pair.ref, row.ref), figures_of(pair.cmp, row.cmp)});
    add_causes(row);
    if (!data.kernel_metrics.contains(row.ref) || !data.kernel_metrics.contains(row.cmp))
      row.why_uncounted = why_uncounted(data);
  }
}

std::vector<KernelUse> compiled_kernels(const Dataset& data, const BuildLabel& build, const Filter& filter) {
  std::vector<KernelUse> kernels;
  for (const auto& [key, code] : data.kernel_code) {
    if (key.build != build || (!kernels.empty() && kernels.back().symbol == key.kernel)) continue;
    KernelUse kernel{.name = full_kernel_name(key.kernel), .symbol = key.kernel};
    if (filter.matches_kernel(kernel.name)) kernels.push_back(std::move(kernel));
  }
  return kernels;
}

std::vector<ExplainedRow> rows_of_compiled_code(const Dataset& data, const Filter& filter) {
  std::vector<ExplainedRow> rows;
  FigureReader reader(data);
  for (const Build& build : data.builds) {
    if (data.side_of(build.label) != Side::cmp) continue;
    for (const auto& [ref, cmp] : pair_kernels(compiled_kernels(data, data.ref_build(), filter),
                                               compiled_kernels(data, build.label, filter))) {
      KernelVersions kernel;
      if (ref) kernel.ref = reader.read(*ref, data.ref_build(), {});
      if (cmp) kernel.cmp = reader.read(*cmp, build.label, {});
      const std::string name = kernel.any().use.name;
      ExplainedRow& row =
          rows.emplace_back(ExplainedRow{.benchmark = name, .label = short_kernel_name(name)});
      row.kernels.push_back(std::move(kernel));
      add_causes(row);
      const KernelVersions& both = row.kernels.front();
      row.differs = !row.causes.empty() || (both.ref && both.cmp && both.ref->digest != both.cmp->digest);
      if (!row.differs) row.kernels.clear();
    }
  }
  const auto rank = [](const ExplainedRow& row) {
    return row.causes.empty() ? INT_MAX : static_cast<int>(row.causes.front().kind);
  };
  std::ranges::stable_sort(rows, {}, rank);
  return rows;
}

}  // namespace

bool ExplainedRow::has_evidence() const {
  return std::ranges::any_of(
      kernels, [](const KernelVersions& kernel) { return kernel.any().threads || kernel.any().registers; });
}

std::vector<ExplainedRow> explain_rows(const Dataset& data, const std::optional<Margin>& margin,
                                       const Filter& filter, const std::stop_token& stop) {
  std::vector<ExplainedRow> rows;
  if (data.measurements.empty()) {
    rows = rows_of_compiled_code(data, filter);
  } else {
    if (has_sides(data)) {
      for (const ComparedRow& row : compare_sides(data, margin, filter).rows) {
        if (row.has_verdict() && row.is_matched()) rows.push_back(row_of_comparison(row));
      }
    } else {
      rows = rows_of_offset_types(data, margin.value_or(Margin()), filter);
    }
    add_kernels(data, rows, stop);
  }
  std::ranges::stable_sort(rows, std::greater(),
                           [](const ExplainedRow& row) { return std::pair(row.differs, row.change); });
  return rows;
}

ExplainedRow explain_row(const Dataset& data, const ComparedRow& row) {
  ExplainedRow explained = row_of_comparison(row);
  add_kernels(data, {&explained, 1}, {});
  return explained;
}

std::optional<ExplainedRow> explain_slowest_row(const Dataset& data, const Comparison& comparison) {
  for (const ComparedRow* row : by_importance(comparison)) {
    if (row->status == RowStatus::slower && row->is_matched()) return explain_row(data, *row);
  }
  return std::nullopt;
}

}  // namespace ks
