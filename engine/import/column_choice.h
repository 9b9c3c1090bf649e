// What a column of a table means, as the reader finds it and as a user may set it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ks {

enum class ColumnRole : std::uint8_t {
  automatic,
  ignored,
  axis,
  benchmark,
  device,
  note,
  status,   ///< The verdict that a compare table gave.
  check,    ///< Whether the result was right.
  skipped,  ///< Whether the row was left unmeasured.
  unit,     ///< Of the row's times.
  samples,
  noise,      ///< A standard deviation relative to the time.
  deviation,  ///< An absolute one.
  time,
  bandwidth,
  item_rate,
  flop_rate,
  utilization,
};

/// In the order of the roles.
inline constexpr std::array<std::string_view, 18> column_role_names{
    "auto", "ignore",  "axis",  "name",   "device", "note",      "status", "check", "skipped",
    "unit", "samples", "noise", "stddev", "time",   "bandwidth", "items",  "flops", "utilization"};

/// A time or a rate. A table needs one.
constexpr bool is_figure(ColumnRole role) {
  return role >= ColumnRole::time;
}

/// The units that a user may give a column of this role.
std::vector<std::string> units_for(ColumnRole role);

struct ColumnChoice {
  /// In any letter case. A number that is no heading counts columns from 1.
  std::string heading;
  ColumnRole role = ColumnRole::automatic;
  /// For cells that have none of their own.
  std::string unit;

  bool operator==(const ColumnChoice&) const = default;
};

/// Reads "HEADING=ROLE" and "HEADING=ROLE:UNIT". Throws Error.
ColumnChoice parse_column_choice(std::string_view text);

/// The start of a table that was found in a text, and how its columns were understood.
struct TablePreview {
  std::string file;
  std::int64_t line = 0;
  std::vector<ColumnChoice> columns;
  std::vector<std::vector<std::string>> rows;
  /// False if no column is known to hold a time or a rate.
  bool is_read = true;
  /// Its unit was guessed, or nothing says which of its two columns of times is the reference.
  bool is_ambiguous = false;
};

}  // namespace ks
