// Decides whether a comparison should fail a CI job.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

struct Gate {
  std::vector<RowStatus> fails_on;
};

/// Reads words such as "slower" and "unsure,unmatched". Throws Error.
Gate parse_gate(const std::vector<std::string>& words);

/// Why the gate trips; empty where it passes. Any gate also trips on missing_evidence(), unless it fails on
/// nothing.
std::vector<std::string> gate_failures(const Comparison& comparison, const Gate& gate);

}  // namespace ks
