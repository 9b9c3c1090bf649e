// What stands between a comparison and the claim that nothing got slower. The gate, the headline, the views
// and the reports all take it from here.
#pragma once

#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// "Unfinished run: 116 measurements were not made." Empty for complete data.
std::string unfinished_notice(const Dataset& data);

/// Whether a row is `unsure`, and yet points to a change that nobody should be told is no change.
bool is_likely_changed(const ComparedRow& row);

/// Why the rows' verdicts do not settle the matter, as phrases such as "5 rows measured on one side only".
/// Each trips any gate.
std::vector<std::string> missing_evidence(const Comparison& comparison);

}  // namespace ks
