// Where the values of a chart's axis go on the plot's linear axis, whatever their scale.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/analysis/throughput/series_chart.h"
#include "widgets/plots/axis_ticks.h"
#include "widgets/plots/zoom.h"

namespace ks {

class AxisMapping {
 public:
  /// A result's linear axis starts at 0, so that a small difference does not look large.
  enum class Role : std::uint8_t { input, result };

  AxisMapping() = default;
  /// Fits the values. A logarithmic axis gives 0 a place of its own, before the smallest other value.
  AxisMapping(ChartAxis axis, const std::vector<double>& values, Role role);

  double low() const { return low_; }
  double high() const { return high_; }
  double position(double value) const;
  /// It refers to this mapping.
  ZoomAxis zoom_axis(std::string name, QCPAxis* axis) const;
  std::vector<Tick> ticks(double low, double high, int max_count) const;

 private:
  bool is_log() const { return axis_.scale == Scale::log || axis_.scale == Scale::powers_of_two; }

  ChartAxis axis_;
  double low_ = 0;
  double high_ = 1;
  double least_positive_position_ = 0;
  std::optional<double> zero_position_;
};

}  // namespace ks
