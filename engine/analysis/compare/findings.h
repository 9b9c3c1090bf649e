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
/// "tuned: 8 slower (up to +8.00%), 8 same." for each build, where there are several beside the baseline.
std::vector<std::string> build_summaries(const Comparison& comparison);

/// Which axis values go with the slower rows, then with the faster ones.
std::vector<std::string> explanations(const Comparison& comparison);
/// The caveats that no reader may miss: what keeps the rows from passing a gate, and a change that the
/// workloads do not reach.
std::vector<std::string> alerts(const Comparison& comparison);
/// The same for a place that already says that the run is unfinished or in progress.
std::vector<std::string> alerts_beside_progress(const Comparison& comparison);
/// The caveats other than the alerts.
std::vector<std::string> lesser_caveats(const Comparison& comparison);
/// What a reader must know before trusting the verdicts: failures, differing GPUs, throttling and the like.
std::vector<std::string> caveats(const Comparison& comparison);
/// The margin and the rule behind the verdicts.
std::string method_line(const Comparison& comparison);
/// The summary, the alerts, the explanations, the largest changes, the other caveats and the method.
std::vector<std::string> comparison_findings(const Comparison& comparison);

/// "+1.20% to +1.90%", or empty where the row has no interval.
std::string interval_text(const ComparedRow& row);

}  // namespace ks
