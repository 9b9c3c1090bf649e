// Makes Ref and Cmp of a table under "Before" and one of the same configurations under "After".
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "engine/import/benchmarks/columns/heading_words.h"
#include "engine/model/measurement.h"

namespace ks::benchmarks {

class Collector;
using LineNumber = std::int64_t;

/// The benchmark of a table that nothing names.
inline constexpr const char* unnamed_benchmark = "results";

/// Where in the text a measurement is.
struct Place {
  LineNumber line = 0;
  std::size_t table = 0;

  bool operator==(const Place&) const = default;
};

/// A line of prose that speaks of a side. It holds until the next.
struct SideLabel {
  LineNumber line = 0;
  Age age = Age::unsaid;
  std::string text;
  /// The last heading before it.
  std::string heading;
};

/// `places` has one entry for each row. The two tables of a pair become one, with one name.
void pair_tables(std::span<Measurement> rows, std::span<Place> places, std::span<const SideLabel> labels,
                 Collector& results);

}  // namespace ks::benchmarks
