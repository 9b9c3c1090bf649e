// The measuring loop: interleaved rounds, until the answer is known or the time is up.
#pragma once

#include <functional>
#include <optional>
#include <random>
#include <set>
#include <span>
#include <vector>

#include "engine/model/paired_verdict.h"

namespace ks {

/// What the loop wants to know: how `subject` compares with `baseline`, or else just how long it takes.
struct Question {
  std::size_t subject = 0;
  std::optional<std::size_t> baseline;
};

struct RoundRules {
  Margin margin;
  double max_time_s = 1;
  /// Measured even when that takes longer than max_time_s.
  std::size_t min_rounds = 3;
  /// How many builds are held against one baseline, and so share the error rate.
  std::size_t comparisons = 1;
  /// Also asks which contender of each baseline is fastest. One leaves once another is shown to be faster.
  bool is_race = false;
};

/// The contenders of one pass, in the order in which each takes one sample.
using PassOrder = std::vector<std::size_t>;

/// Where the loop's samples and its sense of time come from.
struct SampleSource {
  /// Runs the passes. Gives the times in the order of running, or none for a pass that was spoiled.
  std::function<std::vector<std::vector<double>>(std::span<const PassOrder>)> run;
  std::function<double()> elapsed_s;
  std::size_t max_samples_per_call = 0;
  /// Set where run() leaves the buffers in place, though the change may depend on that place. Rounds in one
  /// place would all share its error, so each begins by moving its contenders.
  std::function<void(const std::set<std::size_t>&)> move_buffers;
};

struct Timings {
  std::vector<double> samples_s;
  std::vector<double> rounds_s;
};

/// Warms up until times settle, then measures in random ABBA order. A contender leaves once its questions
/// are answered. Gives one entry for each of `contender_count` contenders.
std::vector<Timings> measure_rounds(std::size_t contender_count, std::vector<Question> questions,
                                    const RoundRules& rules, const SampleSource& source,
                                    std::mt19937_64& random);

}  // namespace ks
