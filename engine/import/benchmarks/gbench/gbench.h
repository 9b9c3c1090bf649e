// Google Benchmark's three reporters.
#pragma once

#include <vector>

#include "engine/import/benchmarks/gbench/runs.h"
#include "engine/import/benchmarks/json_value.h"
#include "engine/import/benchmarks/tables/text_table.h"

namespace ks::benchmarks {

/// False if the document is not Google Benchmark's.
bool read_gbench_json(const JsonValue& root, Collector& results);

void read_gbench_csv(const TextTable& table, Collector& results);

/// Names may hold spaces and the program may print between rows, so a row of console output is known by its
/// own shape: a name, two times and a count.
class ConsoleReader {
 public:
  ConsoleReader(Surroundings& surroundings, Collector& results)
      : surroundings_(surroundings), results_(results) {}

  static bool is_header(const Line& line);
  void take_header(const Line& line);
  /// Rows with no header above them count only in a text that has held nothing else.
  bool take_row(const Line& line);
  /// For a line that is neither.
  void pass(const Line& line);
  void finish_report();
  bool is_active() const { return is_active_; }

  struct Columns {
    /// Versions before 2016 print "Time(ns)" and bare numbers.
    std::optional<double> unit_s;
    /// With --benchmark_counters_tabular.
    std::vector<std::string> counters;
  };

 private:
  Surroundings& surroundings_;
  Collector& results_;
  bool is_active_ = false;
  Columns header_;
  std::vector<GbenchRun> runs_;
  std::string device_;
  int lines_since_row_ = 0;
};

}  // namespace ks::benchmarks
