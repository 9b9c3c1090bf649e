// Expands a request into what must be compiled and what must be measured.
#pragma once

#include <string>
#include <vector>

#include "engine/plan/run_request.h"
#include "engine/protocol/messages.h"

namespace ks {

struct Plan {
  /// One for each combination of template arguments, less the interleaved axis. Unit i is at position i.
  std::vector<protocol::Build> units;
  /// One for each configuration, holding all that is measured in the same rounds.
  std::vector<protocol::Measure> tasks;
  /// What was asked for and left out.
  std::vector<std::string> notices;

  std::size_t measurement_count() const;
};

/// Reads the workloads and checks the axes, so that a typing error shows before any runner starts.
void validate(const RunRequest& request);

/// `request.backend` must not be "auto". Workloads take turns, so that all charts fill in from the start.
Plan make_plan(const RunRequest& request);

/// The sides' parts: one list for a plain run, two for a comparison.
std::vector<std::vector<std::string>> sides_of(const RunRequest& request);

/// "select_if<I8, I32, false>", after its first variant.
std::string unit_label(const protocol::Build& unit);

/// The same text for the same benchmark, side and axes.
std::string configuration_key(std::string_view benchmark, Side side, const Axes& axes);

}  // namespace ks
