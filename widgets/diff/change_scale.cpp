#include "widgets/diff/change_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/units.h"
#include "widgets/plots/axis_ticks.h"

namespace ks {
namespace {

constexpr double lowest_drawn_change = -0.9999;
constexpr double highest_drawn_change = 1e6;

}  // namespace

ChangeScale::ChangeScale(const Comparison& comparison, const std::vector<std::size_t>& rows, double low_pixel,
                         double high_pixel)
    : low_pixel_(low_pixel), high_pixel_(high_pixel) {
  high_ = std::max(comparison.margin.relative * 1.5, 0.002);
  low_ = -high_;
  for (const std::size_t row : rows) {
    low_ = std::min(low_, comparison.rows[row].change());
    high_ = std::max(high_, comparison.rows[row].change());
  }
  // One noisy row's interval may be far wider than every change.
  const double reach = std::max((high_ - low_) * 0.25, 0.02);
  const double lowest = low_ - std::min(reach, (1 + low_) * 0.25);
  const double highest = high_ + reach;
  for (const std::size_t row : rows) {
    const auto& estimate = comparison.rows[row].estimate;
    if (!estimate) continue;
    low_ = std::min(low_, std::max(estimate->low, lowest));
    high_ = std::max(high_, std::min(estimate->high, highest));
  }
  low_ = std::max(low_, lowest_drawn_change);
  high_ = std::min(high_, highest_drawn_change);
  is_compressed_ = high_ - low_ > 0.35;
}

double ChangeScale::position(double change) const {
  constexpr double knee = 0.04;
  change = std::clamp(change, low_, high_);
  return is_compressed_ ? std::asinh(std::log1p(change) / knee) : change;
}

double ChangeScale::pixel(double change) const {
  const double fraction = (position(change) - position(low_)) / (position(high_) - position(low_));
  return std::lerp(low_pixel_, high_pixel_, fraction);
}

std::vector<double> ChangeScale::ticks(double spacing) const {
  std::vector<double> ticks;
  if (!is_compressed_) {
    const auto most = static_cast<int>(std::abs(high_pixel_ - low_pixel_) / spacing);
    if (most < 2) return {0.0};
    for (const Tick& tick : linear_ticks(low_, high_, most)) ticks.push_back(tick.position);
    return ticks;
  }
  // In order of how much each is wanted.
  static constexpr std::array candidates{0.0, 0.1,  -0.1, 1.0,   -0.5, 0.5,  0.05,  -0.05, 0.2,   -0.2,
                                         9.0, -0.9, 99.0, -0.99, 2.0,  -0.3, -0.75, 0.02,  -0.02, 999.0};
  for (const double change : candidates) {
    const auto is_near = [&](double tick) { return std::abs(pixel(tick) - pixel(change)) < spacing; };
    if (change >= low_ && change <= high_ && std::ranges::none_of(ticks, is_near)) ticks.push_back(change);
  }
  return ticks;
}

std::string change_tick_label(double change) {
  if (change >= 99 && change <= highest_drawn_change) return "×" + format_count(std::llround(change + 1));
  if (change >= 9) return fmt::format("×{:.3g}", change + 1);
  return fmt::format("{}{:g}%", change > 0 ? "+" : (change < 0 ? "−" : ""), std::abs(change) * 100);
}

std::string short_change(double change, double whole_from) {
  if (change >= 9) return change_tick_label(change);
  const double size = std::abs(change) * 100;
  if (size < 0.05) return "0.0%";
  return fmt::format("{}{:.{}f}%", change > 0 ? "+" : "−", size, size + 0.05 < whole_from * 100 ? 1 : 0);
}

}  // namespace ks
