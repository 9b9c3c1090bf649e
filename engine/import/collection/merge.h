// Joins the files of a collection into one dataset, as planned.
#pragma once

#include <stop_token>
#include <vector>

#include "engine/import/collection/placement.h"

namespace ks {

/// Also links each dispatch to its launch call. Where files hold the same configuration of a
/// benchmark, or only some name its device, that benchmark gets a File axis. Rows move block by block, so
/// none is held twice.
Dataset merge_collection(std::vector<CollectedFile> files, const CollectionPlan& plan,
                         const std::stop_token& stop);

}  // namespace ks
