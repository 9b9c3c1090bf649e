// The first batch of a run: its request, and how it measures.
#pragma once

#include "engine/model/dataset.h"
#include "engine/plan/run_request.h"

namespace ks {

Dataset opening_batch(const RunRequest& request);

}  // namespace ks
