#include "engine/analysis/timeline/viewport.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "engine/model/dispatch.h"

namespace ks {
namespace {

Nanoseconds shifted_time(Nanoseconds time, double whole_ns) {
  constexpr auto limit = static_cast<double>(max_time);
  const auto half = static_cast<Nanoseconds>(std::clamp(whole_ns / 2, -limit, limit));
  const auto rest = static_cast<Nanoseconds>(std::clamp(whole_ns - static_cast<double>(half), -limit, limit));
  // In two steps, as the whole shift may not fit.
  return std::clamp(std::clamp(time + half, -max_time, max_time) + rest, -max_time, max_time);
}

struct TimeUnit {
  Nanoseconds length;
  int decimals;
  const char* name;
};

const TimeUnit& unit_for(Nanoseconds time) {
  static constexpr std::array<TimeUnit, 4> units{
      {{1'000'000'000, 9, "s"}, {1'000'000, 6, "ms"}, {1000, 3, "µs"}, {1, 0, "ns"}}};
  return *std::find_if(units.begin(), units.end() - 1,
                       [&](const TimeUnit& unit) { return std::abs(time) >= unit.length; });
}

std::string exact_time_in(Nanoseconds time, const TimeUnit& unit) {
  std::string decimals = fmt::format("{:0{}}", std::abs(time) % unit.length, std::max(unit.decimals, 1));
  decimals.erase(decimals.find_last_not_of('0') + 1);
  for (std::size_t i = 3; i < decimals.size(); i += 4) decimals.insert(i, " ");
  return fmt::format("{}{}{}{} {}", time < 0 ? "−" : "", std::abs(time) / unit.length,
                     decimals.empty() ? "" : ".", decimals, unit.name);
}

/// 1, 2 or 5 times a power of ten.
Nanoseconds round_step(double at_least) {
  for (Nanoseconds decade = 1;; decade *= 10) {
    for (const Nanoseconds factor : {1, 2, 5}) {
      if (static_cast<double>(decade * factor) >= at_least || decade > max_time / 10) return decade * factor;
    }
  }
}

}  // namespace

Viewport::Viewport(Nanoseconds origin, double offset_ns, double length_ns)
    : origin_(shifted_time(origin, std::floor(offset_ns))),
      fraction_ns_(offset_ns - std::floor(offset_ns)),
      length_ns_(length_ns) {}

Viewport Viewport::around(TimeSpan span, double margin) {
  const auto inner = static_cast<double>(span.length());
  const double length = std::max(inner * (1 + 2 * margin), shortest_ns);
  return {span.begin, (inner - length) / 2, length};
}

Viewport Viewport::fitting(TimeSpan extent) {
  return around(extent, 0.01);
}

Nanoseconds Viewport::time_at(double fraction) const {
  return shifted_time(origin_, std::round(fraction_ns_ + fraction * length_ns_));
}

TimeSpan Viewport::span() const {
  return {origin_, shifted_time(origin_, std::ceil(fraction_ns_ + length_ns_))};
}

Viewport Viewport::zoomed(double factor, double anchor) const {
  const double length = std::max(length_ns_ * factor, shortest_ns);
  return {origin_, fraction_ns_ + (length_ns_ - length) * anchor, length};
}

Viewport Viewport::panned(double fraction) const {
  return {origin_, fraction_ns_ + fraction * length_ns_, length_ns_};
}

Viewport Viewport::placing(Nanoseconds time, double fraction) const {
  return {time, -fraction * length_ns_, length_ns_};
}

Viewport Viewport::limited_to(TimeSpan extent) const {
  const Viewport whole = fitting(extent);
  if (length_ns_ >= whole.length_ns_) return whole;
  // When zoomed in, either end of the trace can be brought to the middle but no further.
  const double room = std::min(0.5, whole.offset_ns(extent.begin) / length_ns_);
  if (fraction_at(extent.begin) > room) return placing(extent.begin, room);
  if (fraction_at(extent.end) < 1 - room) return placing(extent.end, 1 - room);
  return *this;
}

TimeRuler make_ruler(const Viewport& viewport, Nanoseconds zero, double most_ticks) {
  const Nanoseconds step = round_step(viewport.length_ns() / std::max(most_ticks, 1.0));
  const Nanoseconds first = std::max<Nanoseconds>(viewport.span().begin - zero, 0);
  const Nanoseconds last = viewport.span().end - zero;
  Nanoseconds base = 0;
  if (last / step > 5000) {
    Nanoseconds period = 1000;
    while (period / 10 < step) period *= 1000;
    base = first - first % period;
  }
  TimeRuler ruler{base == 0 ? "" : format_exact_time(base) + " +", {}};
  const TimeUnit& unit = unit_for(std::max(step, (last - base) / 2));
  for (Nanoseconds i = first / step; i <= last / step; ++i) {
    const double fraction = viewport.fraction_at(zero + i * step);
    if (fraction >= 0 && fraction <= 1)
      ruler.ticks.push_back({zero + i * step, exact_time_in(i * step - base, unit)});
  }
  return ruler;
}

std::string format_exact_time(Nanoseconds time) {
  return exact_time_in(time, unit_for(time));
}

}  // namespace ks
