// The particulars of each tool that prints a table. Any other table is read by the words of its headings.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

enum class Layout : std::uint8_t {
  /// The tool's rules name all results, so any other column is an axis or a remark.
  fixed,
  /// A benchmark's author may add results, and each benchmark has its own axes and kind of time.
  nvbench,
  /// The header comes again before each row.
  blas,
  /// A person made it.
  free,
};

/// Patterns are a shell's, for Heading::key, with '|' between alternatives.
struct Tool {
  std::string_view format;
  /// Patterns that the header must all match. After "2:", two columns must.
  std::string_view signature;
  /// "PATTERN=ROLE:UNIT:SERIES". The first that matches holds, and of two with one role the earlier is read.
  std::string_view rules;
  Layout layout = Layout::fixed;
  /// Assumed, with a warning, for times that have no unit.
  double usual_unit_s = 1e-6;
  /// The axis that tells columns of times apart, unless they are sides.
  std::string_view series_axis = "Variant";
  /// Rewrites the table before it is read.
  void (*prepare)(TextTable&, Collector&) = nullptr;
  /// Amends each measurement.
  void (*finish)(const TextTable&, const Row&, Measurement&) = nullptr;
  /// Takes the place of the common reader.
  void (*read)(const TextTable&, Collector&) = nullptr;
};

inline constexpr Tool no_tool{.format = plain_table_format, .layout = Layout::free, .usual_unit_s = 1e-3};

/// The tool that prints this header, or `no_tool`.
const Tool& find_tool(const Header& header);

bool matches_heading(std::string_view patterns, const Heading& heading);

}  // namespace ks::benchmarks
