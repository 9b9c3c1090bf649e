// Evenly spaced values for an axis.
#pragma once

#include <nvbench/types.cuh>

#include <type_traits>
#include <vector>

namespace nvbench {

/// Includes `last`, even where rounding overshoots it. Empty unless the step is positive.
template <class Number, class Value = std::conditional_t<std::is_integral_v<Number>, int64_t, float64_t>>
std::vector<Value> range(Number first, Number last, Number step = 1) {
  std::vector<Value> values;
  if (!(step > 0 && first <= last)) return values;
  const double rounding = std::is_integral_v<Number> ? 0 : 0.5;
  const auto steps = static_cast<int64_t>((last - first) / step + rounding);
  for (int64_t i = 0; i <= steps; ++i) values.push_back(static_cast<Value>(first + i * step));
  return values;
}

}  // namespace nvbench
