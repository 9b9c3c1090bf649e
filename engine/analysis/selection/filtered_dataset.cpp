#include "engine/analysis/selection/filtered_dataset.h"

#include <set>

#include "engine/analysis/kernels/kernel_name.h"
#include "engine/analysis/selection/dispatch_filter.h"
#include "engine/model/dataset_edits.h"

namespace ks {
namespace {

/// A kernel's code stays if the kernel is still named elsewhere, or passes by its own name.
void filter_kernel_code(Dataset& data, const Filter& filter) {
  if (data.kernel_code.empty()) return;
  const auto& dispatched = data.dispatches.names.values();
  std::set<std::string_view> named(dispatched.begin(), dispatched.end());
  for (const auto& measurement : data.kernel_metrics) {
    for (const auto& kernel : measurement.second) named.insert(kernel.first);
  }
  std::erase_if(data.kernel_code, [&](const auto& entry) {
    const std::string& kernel = entry.first.kernel;
    return !named.contains(kernel) && !filter.matches_kernel(full_kernel_name(kernel));
  });
}

}  // namespace

Dataset filtered_dataset(Dataset data, const Filter& filter) {
  if (filter.empty()) return data;
  const DispatchFilter dispatch_filter(filter, data);
  std::vector<MeasurementId> new_ids;
  for (Measurement& measurement : std::exchange(data.measurements, {})) {
    const bool passes = filter.matches(measurement);
    new_ids.push_back(passes ? static_cast<MeasurementId>(data.measurements.size()) : MeasurementId::none);
    if (passes) data.measurements.push_back(std::move(measurement));
  }
  renumber_kernel_metrics(data, new_ids);
  // A new table, so that a saved file does not give away the names of kernels that were left out.
  const DispatchTable all = std::exchange(data.dispatches, {});
  DispatchTable& kept = data.dispatches;
  std::vector<DispatchId> dispatch_ids;
  all.for_each([&](Dispatch row) {
    const bool passes = dispatch_filter.passes(row);
    if (!data.host.links.empty())
      dispatch_ids.push_back(passes ? static_cast<DispatchId>(kept.size()) : DispatchId::none);
    if (!passes) return;
    row.name = kept.names.intern(all.names[row.name]);
    row.lane = kept.lanes.intern(all.lanes[row.lane]);
    if (row.launch != LaunchId::none) row.launch = kept.launches.intern(all.launches[row.launch]);
    if (row.measurement != MeasurementId::none) row.measurement = new_ids[index_of(row.measurement)];
    kept.push_back(row);
  });
  renumber_links(data.host, dispatch_ids);
  filter_kernel_code(data, filter);
  return data;
}

}  // namespace ks
