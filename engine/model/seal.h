// Holds a build to what it was when its run began, across workloads, runners, restarts and resumptions.
#pragma once

#include <string_view>

#include "engine/model/build.h"

namespace ks {

/// Adds what a later look at the build has found. Throws an Error that names an input whose digest differs.
void extend_seal(Build& sealed, const Build& seen);

/// Throws the Error for an input that is no longer what it was.
[[noreturn]] void refuse_changed_input(const Build& sealed, std::string_view input);

}  // namespace ks
