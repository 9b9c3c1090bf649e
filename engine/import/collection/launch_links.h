// Joins dispatches to the calls that launched them, by correlation id and within each process.
#pragma once

#include <vector>

#include "engine/import/collection/placement.h"

namespace ks {

/// Gives each dispatch the time of its call. Where an id is missing, or could mean several calls or several
/// launches, the call stays unknown. The links count through all files but the duplicates, in their order.
BlockList<LaunchLink> link_launches(std::vector<CollectedFile>& files, const CollectionPlan& plan);

}  // namespace ks
