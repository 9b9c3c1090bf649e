#include "widgets/diff/change_scale.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/units.h"

namespace ks {
namespace {

constexpr double lowest_drawn_change = -0.9999;
constexpr double highest_drawn_change = 1e6;
constexpr double change_knee = 0.04;

}  // namespace

ChangeScale::ChangeScale(const Comparison& comparison, const std::vector<std::size_t>& rows) {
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
  return unbounded_position(std::clamp(change, low_, high_));
}

double ChangeScale::unbounded_position(double change) const {
  return is_compressed_ ? std::asinh(std::log1p(std::max(change, lowest_drawn_change)) / change_knee)
                        : change;
}

double ChangeScale::change_at(double position) const {
  return is_compressed_ ? std::expm1(std::sinh(position) * change_knee) : position;
}

ZoomAxis ChangeScale::zoom_axis(std::string name, QCPAxis* axis) const {
  const double padding = (position(high_) - position(low_)) * 0.025;
  return {std::move(name),
          axis,
          {position(low_) - padding, position(high_) + padding},
          [scale = *this](double percent) { return scale.unbounded_position(percent / 100); },
          [scale = *this](double position) { return scale.change_at(position) * 100; }};
}

std::vector<Tick> ChangeScale::ticks(double low, double high, double max_count) const {
  // In order of how much each is wanted.
  std::vector candidates{0.0};
  if (is_compressed_) {
    candidates.insert(candidates.end(), {0.1, -0.1, 1.0, -0.5, 0.5, 0.05, -0.05, 0.2, -0.2, 9.0, -0.9, 99.0,
                                         -0.99, 2.0, -0.3, -0.75, 0.02, -0.02, 999.0});
  }
  // A zoom may leave too few of those in sight.
  const auto is_in_sight = [&](double change) {
    return QCPRange(low, high).contains(unbounded_position(change));
  };
  if (max_count >= 2 && std::ranges::count_if(candidates, is_in_sight) < 3) {
    candidates = {0.0};
    for (const Tick& tick : linear_ticks(change_at(low), change_at(high), static_cast<int>(max_count)))
      candidates.push_back(tick.position);
  }
  std::vector<Tick> ticks;
  for (const double change : candidates) {
    const double place = unbounded_position(change);
    const auto is_near = [&](const Tick& tick) {
      return std::abs(tick.position - place) * std::max(max_count, 1.0) < 0.99 * (high - low);
    };
    if (is_in_sight(change) && std::ranges::none_of(ticks, is_near))
      ticks.push_back({place, change_tick_label(change)});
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
