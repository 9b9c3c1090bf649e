#include "engine/base/duration.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {
namespace {

/// So that adding it to a timestamp cannot overflow.
constexpr double longest_duration_ns = 0x1p62;

struct DurationUnit {
  std::string_view name;
  double nanoseconds;
};

// "s" ends the other names, so it comes last.
constexpr std::array<DurationUnit, 7> duration_units{
    {{"ns", 1}, {"us", 1e3}, {"µs", 1e3}, {"μs", 1e3}, {"ms", 1e6}, {"min", 60e9}, {"s", 1e9}}};

}  // namespace

Nanoseconds parse_duration(const std::string& text) {
  const std::string lower = to_lower(trim(text));
  const auto* found = std::ranges::find_if(
      duration_units, [&](const DurationUnit& unit) { return lower.ends_with(unit.name); });
  const DurationUnit unit = found == duration_units.end() ? DurationUnit{"", 1e9} : *found;
  const auto number = parse_real(trim(std::string_view(lower).substr(0, lower.size() - unit.name.size())));
  if (!number || *number < 0 || *number * unit.nanoseconds >= longest_duration_ns) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a time such as 1.5s, 250ms or 40us", text));
  }
  return std::llround(*number * unit.nanoseconds);
}

}  // namespace ks
