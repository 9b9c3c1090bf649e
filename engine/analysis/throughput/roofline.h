// Arithmetic rate against arithmetic per byte, under the ceilings that were measured on the device.
#pragma once

#include "engine/analysis/throughput/series_chart.h"

namespace ks {

/// The filter picks the points. The ceilings come from all the data.
SeriesChart analyse_roofline(const Dataset& data, const Filter& filter = {});

}  // namespace ks
