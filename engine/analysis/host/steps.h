// The steps of a training or serving loop, as ranges mark them.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "engine/analysis/timeline/time_span.h"
#include "engine/model/dispatch_table.h"

namespace ks {

/// "ProfilerStep#12", "step 3", "train_step" or "Iteration", in any letter case.
bool is_step_name(std::string_view name);

class StepMarks {
 public:
  struct Step {
    NameId name{};
    TimeSpan span;
  };

  explicit StepMarks(const DispatchTable& table);

  /// In order of time, and apart. They are those of the lane's process, or else of its device.
  std::span<const Step> steps_of(LaneId lane) const { return series_[series_of_lane_[index_of(lane)]].steps; }
  /// The position in steps_of() of the step that launched it.
  std::optional<std::size_t> step_of(const Dispatch& row) const;

 private:
  struct Series {
    std::vector<Step> steps;
    bool is_on_host = false;
  };

  /// The first has no steps.
  std::vector<Series> series_{1};
  std::vector<std::size_t> series_of_lane_;
};

}  // namespace ks
