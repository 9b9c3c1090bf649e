// The difference between two traces, in words.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/analysis/compare/comparison.h"

namespace ks {

/// "+12.3 ms" or "-450 µs".
std::string format_added(double seconds);

/// "Kernel time rose from 447 ms to 802 ms (+79.46%, slower)."
std::string trace_headline(const TraceTotals& totals);
/// The steps, where the time went, the kernels that added and saved the most, and the elapsed time.
std::vector<std::string> trace_findings(const Comparison& comparison);

/// What the totals give a gate, such as {slower, "kernel time slower (+79.46%)"}. A total that is unsure but
/// far past the margin counts too. Empty unless the sides are traces.
std::vector<std::pair<RowStatus, std::string>> changed_totals(const Comparison& comparison);

}  // namespace ks
