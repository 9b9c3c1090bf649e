#include "engine/base/units.h"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <span>

namespace ks {
namespace {

/// Divides by 1000 for each further prefix, and keeps at least three significant digits.
std::string with_prefix(double value, std::span<const char* const> prefixes, std::string_view unit) {
  std::size_t step = 0;
  for (; std::abs(value) >= 999.95 && step + 1 < prefixes.size(); ++step) value /= 1000;
  const bool is_whole = step == 0 && value == std::round(value);
  const int decimals = is_whole ? 0 : (std::abs(value) >= 99.995 ? 1 : 2);
  return fmt::format("{:.{}f} {}{}", value, decimals, prefixes[step], unit);
}

constexpr std::array time_prefixes{"n", "µ", "m", ""};

}  // namespace

std::string format_seconds(double seconds) {
  return with_prefix(seconds * 1e9, time_prefixes, "s");
}

std::string format_nanoseconds(Nanoseconds time) {
  return with_prefix(static_cast<double>(time), time_prefixes, "s");
}

std::string format_scaled(double value, std::string_view unit) {
  static constexpr std::array prefixes{"", "k", "M", "G", "T", "P"};
  return with_prefix(value, prefixes, unit);
}

std::string format_percent(double fraction, int decimals) {
  return fmt::format("{:.{}f}%", fraction * 100, decimals);
}

std::string format_change(double fraction) {
  const std::string text = fmt::format("{:+.2f}%", fraction * 100);
  return text == "-0.00%" ? "+0.00%" : text;
}

std::string format_count(std::uint64_t count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

}  // namespace ks
