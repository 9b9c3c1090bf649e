// From the contenders of a configuration to the batch that the engine gets.
#pragma once

#include <vector>

#include "engine/model/dataset.h"
#include "engine/runner/contender.h"

namespace ks {

/// The measurements in order, with their traced samples as rows of the timeline.
Dataset collect_results(const std::vector<Contender>& contenders, std::span<const DramSample> dram = {});

}  // namespace ks
