// Whether each benchmark gives right results with each offset type, and up to which size.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/tables/linked_table.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// What became of one configuration, worst first.
enum class Check : std::uint8_t {
  wrong,
  crashed,
  not_compiled,
  passed,
  not_checked,
  refused,
  converted,
  does_not_fit,
  skipped,
};

Check check_of(const Measurement& measurement);
/// "passed", "refused by the library" and so on.
std::string_view to_words(Check check);
/// "refused by the library: CUB takes only unsigned offsets", on one line.
std::string explain_missing_time(const Measurement& measurement);

struct CorrectnessCell {
  struct Tally {
    std::vector<Origin> origins;
    std::vector<std::string> reasons;  ///< The first few distinct notes.
  };

  std::map<Check, Tally> tallies;
  std::optional<std::int64_t> largest_verified_size;

  std::size_t count(Check check) const;
  /// "32 passed, up to 2^28; 2 do not fit the type".
  std::string summary() const;
};

struct CorrectnessRow {
  std::string benchmark;
  std::vector<CorrectnessCell> cells;  ///< One for each of Correctness::values.
};

struct Correctness {
  std::string axis;
  std::vector<std::string> values;
  std::vector<CorrectnessRow> rows;

  std::size_t count(Check check) const;
  /// False for a file that only gives times.
  bool says_anything() const;
};

Correctness analyse_correctness(const Dataset& data, std::string_view axis, const Filter& filter = {});

inline constexpr std::string_view correctness_title = "Correctness";

/// Benchmarks down, values across.
LinkedTable correctness_table(const Correctness& correctness);
/// Why configurations have no time.
LinkedTable reasons_table(const Correctness& correctness);

}  // namespace ks
