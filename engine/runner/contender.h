// One candidate of a configuration on its way to becoming a measurement.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/gpu/backend.h"
#include "engine/model/measurement.h"
#include "engine/runner/instance.h"
#include "engine/runner/rounds.h"

namespace ks {

struct Contender {
  Measurement result;
  std::unique_ptr<Instance> instance;
  bool is_gated = true;
  std::optional<Sample> traced;

  bool is_in() const { return result.outcome == Outcome::measured; }
  void take_out(Outcome outcome, std::string reason);
  void add_note(std::string_view note);
  /// Fills in the time and the rates.
  void finish(Timings timings, const BackendFacts& device);
};

/// Takes out each offset type whose kernels are those of an earlier one, since they are one thing.
void take_out_converted_offset_types(std::vector<Contender>& contenders);

/// Takes out each Ref and Cmp that have the same device code and launch it in the same way.
void take_out_unchanged_pairs(std::vector<Contender>& contenders);

/// Each cmp side against its ref, or else each contender against the first.
std::vector<Question> questions_about(const std::vector<Contender>& contenders);

}  // namespace ks
