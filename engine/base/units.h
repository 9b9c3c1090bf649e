// Quantities as people read them: "12.3 µs", "2.95 TB/s", "+1.20%".
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ks {

using Nanoseconds = std::int64_t;

std::string format_seconds(double seconds);
std::string format_nanoseconds(Nanoseconds time);
/// Decimal prefixes: format_scaled(2.95e12, "B/s") is "2.95 TB/s".
std::string format_scaled(double value, std::string_view unit);
/// 0.012 is "1.2%".
std::string format_percent(double fraction, int decimals = 1);
/// 0.012 is "+1.20%".
std::string format_change(double fraction);
/// 1234567 is "1,234,567".
std::string format_count(std::uint64_t count);

}  // namespace ks
