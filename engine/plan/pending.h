// Works out whether a run finished, for version 1 files, which do not say.
#pragma once

#include <string>

#include "engine/model/dataset.h"

namespace ks {

/// Sets `pending` by planning the run again, where the data has a request and no count. If the plan cannot
/// be known, it adds a warning about `file` that trips any gate. It compiles and runs nothing.
void settle_pending(Dataset& data, const std::string& file);

}  // namespace ks
