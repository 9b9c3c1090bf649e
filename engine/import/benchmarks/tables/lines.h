// The lines of a pasted text, freed of what terminals, editors, web pages and CI logs put around them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/import/benchmarks/collector.h"

namespace ks::benchmarks {

struct Line {
  LineNumber number = 0;
  std::string_view text;
  /// The input ends with this line and no line break, so it may be cut off.
  bool is_unfinished = false;
  /// A Markdown rule follows, as under a header.
  bool is_underlined = false;
};

/// The text without colours, no-break spaces, typographic minus signs and lone carriage returns.
/// Empty where it has none of those.
std::optional<std::string> without_decoration(std::string_view text);

/// Drops line-number gutters, log timestamps and quotation marks (">"), and the lines that say
/// nothing: blank ones, rules, code fences, rows of empty cells and a gutter's lone numbers. A line that
/// holds a NUL byte is dropped with a warning.
std::vector<Line> split_lines(std::string_view text, Collector& results);

}  // namespace ks::benchmarks
