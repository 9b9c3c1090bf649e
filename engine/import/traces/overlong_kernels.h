// Finds kernels whose end was stamped late, as some ROCm releases do.
#pragma once

#include "engine/import/warning_log.h"
#include "engine/model/dispatch_table.h"

namespace ks {

/// A stream runs its kernels in order, so one may overlap the next a little but cannot hold several. Looks
/// at the longest kernel of each stream.
void warn_of_overlong_kernels(const DispatchTable& table, WarningLog& log);

}  // namespace ks
