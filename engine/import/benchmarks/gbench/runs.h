// Turns the rows of one Google Benchmark report into measurements, whichever reporter printed them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/import/benchmarks/collector.h"

namespace ks::benchmarks {

struct GbenchRun {
  enum class Kind : std::uint8_t {
    /// Only JSON since 2018 says which it is. Otherwise a name's suffix and the rows around it tell.
    unmarked,
    iteration,
    aggregate,
  };

  LineNumber line = 0;
  std::string name;
  Kind kind = Kind::unmarked;
  /// For an aggregate, the name of the runs that it sums up.
  std::string aggregate_of;
  bool is_repeated = false;
  /// Why a failed or skipped run has no time.
  std::optional<std::string> failure;
  /// The failure is a deliberate skip.
  bool is_skipped = false;
  std::optional<double> time_s;
  std::string time_text;
  /// Only rates, the iteration count as sample_count, and the label as note.
  Measurement figures;

  /// Takes a user counter, if its name says that it is a rate that the model has.
  void set_counter(std::string_view counter, std::string_view value);
};

/// Repetitions become the samples of one measurement. Aggregates and failed runs become none.
void add_gbench_runs(std::span<GbenchRun> runs, const std::string& device, Collector& results);

}  // namespace ks::benchmarks
