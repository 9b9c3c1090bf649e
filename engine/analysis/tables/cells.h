// Table cells for the figures that most tables hold. An unknown figure is an empty cell.
#pragma once

#include <optional>
#include <string_view>

#include "engine/base/table.h"
#include "engine/base/units.h"

namespace ks {

inline Cell count_cell(std::size_t count) {
  return {static_cast<double>(count), format_count(count)};
}

inline Cell seconds_cell(std::optional<double> time_s) {
  return time_s ? Cell(*time_s, format_seconds(*time_s)) : Cell();
}

inline Cell nanoseconds_cell(std::optional<Nanoseconds> time) {
  return time ? Cell(static_cast<double>(*time), format_nanoseconds(*time)) : Cell();
}

inline Cell rate_cell(std::optional<double> rate, std::string_view unit) {
  return rate ? Cell(*rate, format_scaled(*rate, unit)) : Cell();
}

inline Cell percent_cell(std::optional<double> fraction, int decimals = 1) {
  return fraction ? Cell(*fraction, format_percent(*fraction, decimals)) : Cell();
}

}  // namespace ks
