// Lengths of time and their units, as people type them and tools print them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/units.h"

namespace ks {

/// Seconds per unit, for "ns", "us", "µs", "ms", "s", "usec", "milliseconds" and the like, in any case.
std::optional<double> parse_time_unit(std::string_view unit);

/// "ns", "µs", "ms" or "s"; any other unit is written out in seconds.
std::string time_unit_name(double unit_s);

/// A number and then a unit, such as "250ms" or "1.5 s".
std::optional<double> parse_seconds(std::string_view text);

/// The same for a typed argument, which may also be in "min" or a bare number of seconds. Throws Error.
Nanoseconds parse_duration(std::string_view text);

}  // namespace ks
