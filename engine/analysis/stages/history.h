// Time over the attempts of a watch, or over the commits that a bisection measured.
#pragma once

#include "engine/analysis/stages/build_chart.h"

namespace ks {

/// The builds that the history can be drawn against, in its order.
std::vector<std::string> history_references(const Dataset& data);

/// Against `reference`, or else the run's Ref. A build that never shared its rounds with that one is placed
/// by way of a build that did, and gets no verdict.
BuildChart history_chart(const Dataset& data, const BuildLabel& reference = {},
                         const std::optional<Margin>& margin = {}, const Filter& filter = {});

/// A line or two on how an attempt, or a set of probes, came out.
std::vector<std::string> stage_outcome(const Dataset& data, StageId stage);

}  // namespace ks
