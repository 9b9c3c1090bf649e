// The timed results that the throughput and roofline charts draw on, from benchmarks and from traces.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/selection/facets.h"
#include "engine/analysis/tables/linked_table.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// A measurement without its samples. Unlike the dataset's own, it may stand for a traced kernel.
struct Reading : Measurement {
  Origin origin;
};

/// Every result with a good time or a rate, then the trace's template sweeps. Rates that follow from others
/// are filled in: items per second from the item count, and utilization from the device's peak.
std::vector<Reading> readings_of(const Dataset& data);
void keep_matching(std::vector<Reading>& readings, const Filter& filter);
MeasurementRefs refs_to(const std::vector<Reading>& readings);

/// " of her" where all are of one benchmark, and otherwise empty.
std::string of_benchmark(const std::vector<Reading>& readings);
/// " Note on her: ..." for each note that most results of a benchmark carry, such as how bytes are counted.
std::string common_notes(const std::vector<Reading>& readings);
/// For a tooltip: the exact configuration, and every figure known.
std::string describe_reading(const Reading& reading);

}  // namespace ks
