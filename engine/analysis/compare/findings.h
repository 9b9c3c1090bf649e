// A comparison in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// How far identical code differed from itself, as sizes of change.
struct NoiseFloor {
  std::size_t rows = 0;
  std::size_t false_alarms = 0;
  double median = 0;
  double percentile_95 = 0;
  double largest = 0;
};

/// From the interleaved rows of an A/A run. Identical device code is not enough, as it may be launched
/// differently.
std::optional<NoiseFloor> noise_floor(const Comparison& comparison);

/// "cccl 3.2 against cccl 2.8.5 on NVIDIA H100".
std::string comparison_title(const Comparison& comparison);
/// "160 rows: 52 slower (up to +12.49%), 7 faster (up to -9.81%), 60 same, 41 unsure."
std::string summary_line(const Comparison& comparison);
/// Which axis values go with the slower rows, then with the faster ones.
std::vector<std::string> explanations(const Comparison& comparison);
/// What a reader must know before trusting the verdicts: failures, differing GPUs, throttling and the like.
std::vector<std::string> caveats(const Comparison& comparison);
/// The margin and the rule behind the verdicts.
std::string method_line(const Comparison& comparison);
/// The summary, the explanations, the largest changes, the caveats and the method.
std::vector<std::string> comparison_findings(const Comparison& comparison);

/// "+1.20% to +1.90%", or empty where the row has no interval.
std::string interval_text(const ComparedRow& row);

}  // namespace ks
