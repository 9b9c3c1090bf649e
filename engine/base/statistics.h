// Order statistics. Every function needs at least one value.
#pragma once

#include <span>
#include <vector>

namespace ks {

/// Interpolates linearly between neighbours, as numpy does by default.
double quantile_of_sorted(std::span<const double> sorted, double fraction);
double median(std::vector<double> values);
/// The sample standard deviation over the mean, which is what nvbench calls noise. 0 for one value.
double relative_deviation(std::span<const double> values);

}  // namespace ks
