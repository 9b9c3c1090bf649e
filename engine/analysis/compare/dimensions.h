// The ways in which a comparison's rows differ: their axes, and also their benchmark and their GPU.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

struct Dimension {
  enum class Source : std::uint8_t { axis, benchmark, device };
  static constexpr std::size_t absent = SIZE_MAX;

  std::string name;
  Source source = Source::axis;
  /// Distinct, in display order.
  std::vector<std::string> values;
  /// For each row, the position of its value, or `absent` where its benchmark lacks this axis.
  std::vector<std::size_t> positions;
  bool is_numeric = false;

  std::string label(std::size_t position) const;
};

/// "Benchmark" and "GPU" come first, and only where the rows differ in them.
std::vector<Dimension> dimensions_of(const std::vector<const ComparedRow*>& rows);

/// The rows that have a change, in the order of the data.
std::vector<const ComparedRow*> estimated_rows(const Comparison& comparison);

}  // namespace ks
