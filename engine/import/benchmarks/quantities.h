// Figures as benchmark tools print them: "849.120 GB/s", "283.040G", "2.11%", "528x".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ks::benchmarks {

/// Applies a leading k, M, G, T or P of the unit, or else of `column_unit`. "Gi" is always 1024^3.
std::optional<double> parse_rate(std::string_view text, std::string_view column_unit = {},
                                 double kilo = 1000);
/// "2.5%" and "0.025" are the same, unless `column_unit` is "%".
std::optional<double> parse_fraction(std::string_view text, std::string_view column_unit = {});
std::optional<std::int64_t> parse_count(std::string_view text);
/// "true", "yes" or "1", in any case.
bool is_affirmative(std::string_view text);

/// canonical_axis_value, which also drops the rounding error of a computed value such as 0.1 + 0.2.
std::string axis_value(std::string_view text);

}  // namespace ks::benchmarks
