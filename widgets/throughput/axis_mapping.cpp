#include "widgets/throughput/axis_mapping.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ks {

AxisMapping::AxisMapping(ChartAxis axis, const std::vector<double>& values, Role role)
    : axis_(std::move(axis)) {
  if (values.empty()) return;
  const auto [least, most] = std::ranges::minmax(values);
  if (axis_.scale == Scale::categories) {
    low_ = least - 0.6;
    high_ = most + 0.6;
    return;
  }
  if (is_log()) {
    double least_positive = most > 0 ? most : 1;
    for (const double value : values)
      least_positive = value > 0 ? std::min(least_positive, value) : least_positive;
    least_positive_position_ = std::log10(least_positive);
    const double decades = most > 0 ? std::log10(most) - least_positive_position_ : 0;
    if (least <= 0) zero_position_ = least_positive_position_ - std::max(0.3, decades * 0.1);
  }
  low_ = position(least);
  high_ = position(most);
  const bool is_anchored = !is_log() && role == Role::result && least >= 0;
  if (is_anchored) low_ = 0;
  double padding = (high_ - low_) * (role == Role::result ? 0.06 : 0.035);
  if (is_log()) padding = std::max(padding, (0.6 - (high_ - low_)) / 2);
  if (padding <= 0) padding = std::max(std::abs(high_) * 0.1, 1.0);
  if (!is_anchored) low_ -= padding;
  high_ += padding;
}

double AxisMapping::position(double value) const {
  if (!is_log()) return value;
  return value > 0 ? std::log10(value) : zero_position_.value_or(low_);
}

ZoomAxis AxisMapping::zoom_axis(std::string name, QCPAxis* axis) const {
  return {std::move(name),
          axis,
          {low_, high_},
          [this](double value) { return position(value); },
          [this](double position) { return is_log() ? std::pow(10.0, position) : position; }};
}

std::vector<Tick> AxisMapping::ticks(double low, double high, int max_count) const {
  if (axis_.scale == Scale::categories) return category_ticks(axis_.categories, low, high, max_count);
  if (!is_log()) return linear_ticks(low, high, max_count);
  if (zero_position_) low = std::max(low, least_positive_position_ - 1e-9);
  auto ticks =
      axis_.scale == Scale::log ? log_ticks(low, high, max_count) : power_of_two_ticks(low, high, max_count);
  if (zero_position_) ticks.insert(ticks.begin(), {*zero_position_, "0"});
  return ticks;
}

}  // namespace ks
