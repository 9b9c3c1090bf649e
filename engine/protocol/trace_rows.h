// From a back end's trace records to the model's dispatches.
#pragma once

#include <string>

#include "engine/gpu/backend.h"
#include "engine/model/dispatch_table.h"

namespace ks {

/// Interns the record's name, lane and launch details in `table`, and leaves adding the row to the caller.
Dispatch to_dispatch(const TraceRecord& record, std::string device, std::string queue, DispatchTable& table);

}  // namespace ks
