// A breakdown in tables and in words.
#pragma once

#include "engine/analysis/breakdown/breakdown.h"
#include "engine/analysis/tables/linked_table.h"

namespace ks {

/// The devices; then their steps and their longest gaps, where they have any.
std::vector<LinkedTable> breakdown_tables(const Breakdown& breakdown, const DispatchTable& table);
std::vector<std::string> breakdown_findings(const Breakdown& breakdown, const DispatchTable& table);
/// The finding that matters most: the rank that the others wait for, or else the longest gap.
std::string breakdown_lead(const Breakdown& breakdown, const DispatchTable& table);

/// "compute 60.0%, exposed communication 10.0%, copies 5.0%, idle 25.0%", without the parts that are 0.
std::string describe_shares(const TimeParts& parts);

}  // namespace ks
