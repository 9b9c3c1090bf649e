// The log that nvbench prints before its tables.
#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "engine/import/benchmarks/collector.h"
#include "engine/import/benchmarks/tables/lines.h"

namespace ks::benchmarks {

struct LoggedBenchmark {
  /// The last word of each axis's name.
  std::set<std::string> axes;
  /// By state.
  std::map<std::string, std::string> warnings;

  /// Such as that the GPU was throttled. Empty if there was none.
  std::string warning_for(std::string_view device_index, const Axes& state) const;
};

class RunLog {
 public:
  /// False if the line is no part of the log.
  bool observe(LineNumber line, std::string_view text, Collector& results);
  LoggedBenchmark find(const std::string& benchmark) const;

 private:
  std::map<std::string, LoggedBenchmark> benchmarks_;
  std::string benchmark_;
  std::string state_;
};

/// Explains output that has a log but no table: every state was skipped, or the run was stopped.
void explain_log_without_tables(std::span<const Line> lines, Collector& results);

}  // namespace ks::benchmarks
