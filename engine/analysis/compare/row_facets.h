// The facets of a comparison's rows: their axes, and also their benchmark, device and build.
#pragma once

#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/selection/facets.h"

namespace ks {

/// Benchmark, device and build come first, and only where the rows differ in them.
std::vector<Facet> facets_of(const std::vector<const ComparedRow*>& rows);

/// The rows that have a change, in the order of the data.
std::vector<const ComparedRow*> estimated_rows(const Comparison& comparison);

}  // namespace ks
