// Figures as benchmark tools print them: "849.120 GB/s", "283.040G", "2.11%", "528x".
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/import/column_choice.h"

namespace ks::benchmarks {

/// Whether `word` is one of `words`, which have spaces between them, in any letter case.
bool is_among(std::string_view word, std::string_view words);

struct Figure {
  double number = 0;
  std::string unit;
  /// What the last printed digit stands for: 0.01 for "1.25".
  double step = 1;
  /// What follows "±".
  std::string spread;
};

/// A number and its unit, without what people and scripts add: "**1.25** ms (2x)", "1.25 ± 0.1 ms".
std::optional<Figure> parse_figure(std::string_view cell);
/// Figure::step of the number that `text` starts with.
double last_digit_of(std::string_view text);
/// "-", "n/a" and the like.
bool is_blank_figure(std::string_view cell);

struct RateUnit {
  ColumnRole role;
  double scale;
};

/// "GB/s", "TFLOPS", "Melem/s", "tokens/s". "Gi" is always 1024^3.
std::optional<RateUnit> parse_rate_unit(std::string_view unit, double kilo = 1000);

/// In the figure's own unit, which may be a bare prefix, or else in `column_unit`.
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
