#include "engine/analysis/selection/filtered_dataset.h"

#include "engine/analysis/selection/dispatch_filter.h"

namespace ks {

Dataset filtered_dataset(Dataset data, const Filter& filter) {
  if (filter.empty()) return data;
  const DispatchFilter dispatch_filter(filter, data);
  std::vector<MeasurementId> new_ids;
  for (Measurement& measurement : std::exchange(data.measurements, {})) {
    const bool passes = filter.matches(measurement);
    new_ids.push_back(passes ? static_cast<MeasurementId>(data.measurements.size()) : MeasurementId::none);
    if (passes) data.measurements.push_back(std::move(measurement));
  }
  // A new table, so that a saved file does not give away the names of kernels that were left out.
  const DispatchTable all = std::exchange(data.dispatches, {});
  DispatchTable& kept = data.dispatches;
  all.for_each([&](Dispatch row) {
    if (!dispatch_filter.passes(row)) return;
    row.name = kept.names.intern(all.names[row.name]);
    row.lane = kept.lanes.intern(all.lanes[row.lane]);
    if (row.launch != LaunchId::none) row.launch = kept.launches.intern(all.launches[row.launch]);
    if (row.measurement != MeasurementId::none) row.measurement = new_ids[index_of(row.measurement)];
    kept.push_back(row);
  });
  return data;
}

}  // namespace ks
