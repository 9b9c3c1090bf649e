// The way from Ref's total to Cmp's, one kernel at a time.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/tables/linked_table.h"

namespace ks {

/// Why time was added or saved. `other` is for the parts of the elapsed time.
enum class TimeCause : std::uint8_t { launches, speed, new_kernel, vanished, other };
/// In seconds, by TimeCause.
using TimeByCause = std::array<double, 5>;

/// "Number of launches", "Time per launch", "New kernels", "Vanished kernels" or "Other".
std::string_view to_string(TimeCause cause);
TimeByCause causes_of(std::span<const ComparedRow> rows);
/// "number of launches +1.2 ms, new kernels +3 ms", without the causes that are 0, and without `other`.
std::string describe_causes(const TimeByCause& causes);

struct WaterfallBar {
  std::string label;
  /// The running total before and after it. A bar for a total starts at 0.
  double from_s = 0;
  double to_s = 0;
  bool is_total = false;
  TimeByCause causes{};
  /// Positions in Comparison::rows, from the first to before the last.
  std::size_t first_row = 0;
  std::size_t last_row = 0;
};

/// Ref's kernel time, the `top` kernels that added or saved the most, the rest, and Cmp's kernel time.
std::vector<WaterfallBar> kernel_waterfall(const Comparison& comparison, std::size_t top);
/// From Ref's elapsed time to Cmp's: kernel time, its overlap, copies and idle time. Empty where unknown.
std::vector<WaterfallBar> elapsed_waterfall(const Comparison& comparison);

/// The measurements behind a bar.
std::vector<Origin> origins_of(const Comparison& comparison, const WaterfallBar& bar);
/// Of the two waterfalls, where the comparison has them.
std::vector<LinkedTable> waterfall_tables(const Comparison& comparison, std::size_t top);

inline constexpr std::size_t usual_waterfall_kernels = 10;

}  // namespace ks
