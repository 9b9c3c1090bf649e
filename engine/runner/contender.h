// One candidate of a configuration on its way to becoming a measurement.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/gpu/backend.h"
#include "engine/model/measurement.h"
#include "engine/runner/rounds.h"
#include "engine/runner/workload.h"

namespace ks {

struct Contender {
  Measurement result;
  std::unique_ptr<Instance> instance;
  /// The same configuration in further copies of the build's code, which take their share of the samples.
  std::vector<std::unique_ptr<Instance>> copies;
  /// Takes all samples until the buffers move again, since any other would have to be moved too.
  Instance* moved_copy = nullptr;
  bool is_gated = true;
  /// From one early sample.
  double rough_time_s = 0;
  std::optional<Sample> traced;
  /// CodeDigests::host. The result has that of the device code.
  std::string host_digest;

  bool is_in() const { return result.outcome == Outcome::measured; }
  Instance& random_copy(std::mt19937_64& random) const;
  void take_out(Outcome outcome, std::string reason);
  void add_note(std::string_view note);
  /// Fills in the time and the rates.
  void finish(Timings timings, const BackendFacts& device);
};

/// Fails a contender whose traced sample shows that its work escapes the timer: on the CPU, or on a stream
/// that the timed one does not wait for. Any build of it would seem as fast as any other. One that declares
/// no work may launch nothing, unless `must_launch`.
void take_out_if_untimed(Contender& contender, bool must_launch);

/// Takes out each offset type whose kernels are those of an earlier one, since they are one thing.
void take_out_converted_offset_types(std::vector<Contender>& contenders);

/// Takes out each contender that has the code and the launches of its baseline, and then each baseline that
/// no other is left to be compared with.
void take_out_unchanged(std::vector<Contender>& contenders, const BuildLabel& baseline);

/// Whether a contender may differ from its baseline, in its code or its launches.
bool has_changed_side(const std::vector<Contender>& contenders, const BuildLabel& baseline);

/// Each other build against the baseline's contender with the same axes. In a run of one build, each
/// contender against the first.
std::vector<Question> questions_about(const std::vector<Contender>& contenders,
                                      const BuildLabel& baseline_build);

}  // namespace ks
