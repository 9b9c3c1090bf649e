#include "engine/base/duration.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace ks {

std::optional<double> parse_time_unit(std::string_view unit) {
  // The micro sign and the Greek letter mu look alike, and both are in use; so is mu's capital.
  static constexpr std::array<std::pair<std::string_view, double>, 10> prefixes{{{"", 1},
                                                                                 {"m", 1e-3},
                                                                                 {"milli", 1e-3},
                                                                                 {"u", 1e-6},
                                                                                 {"\u00b5", 1e-6},
                                                                                 {"\u03bc", 1e-6},
                                                                                 {"\u039c", 1e-6},
                                                                                 {"micro", 1e-6},
                                                                                 {"n", 1e-9},
                                                                                 {"nano", 1e-9}}};
  const std::string lower = to_lower(trim(unit));
  for (const auto& [prefix, seconds] : prefixes) {
    if (!lower.starts_with(prefix)) continue;
    const auto rest = std::string_view(lower).substr(prefix.size());
    if (rest == "s" || rest == "sec" || rest == "secs" || rest == "second" || rest == "seconds")
      return seconds;
  }
  return std::nullopt;
}

std::string time_unit_name(double unit_s) {
  for (const char* name : {"ns", "µs", "ms", "s"}) {
    if (parse_time_unit(name) == unit_s) return name;
  }
  return fmt::format("{} s", unit_s);
}

std::optional<double> parse_seconds(std::string_view text) {
  const auto quantity = parse_quantity(text);
  const auto unit_s = quantity ? parse_time_unit(quantity->unit) : std::nullopt;
  if (!quantity || !unit_s) return std::nullopt;
  // A billion is exact where a billionth is not.
  return quantity->number / std::round(1 / *unit_s);
}

Nanoseconds parse_duration(std::string_view text) {
  // So that adding it to a timestamp cannot overflow.
  constexpr double longest_ns = 0x1p62;
  std::optional<double> seconds = parse_seconds(text);
  if (const auto quantity = parse_quantity(text)) {
    if (quantity->unit.empty()) seconds = quantity->number;
    if (equals_ignoring_case(quantity->unit, "min")) seconds = 60 * quantity->number;
  }
  if (!seconds || *seconds < 0 || *seconds * 1e9 >= longest_ns) {
    throw Error(ErrorKind::bad_input, fmt::format("'{}' is not a time such as 1.5s, 250ms or 40us", text));
  }
  return std::llround(*seconds * 1e9);
}

}  // namespace ks
