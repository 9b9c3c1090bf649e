// Lengths of time as people type them.
#pragma once

#include <string>

#include "engine/base/units.h"

namespace ks {

/// Reads "250ms", "1.5 s" or "40us", and a bare number as seconds. Throws Error.
Nanoseconds parse_duration(const std::string& text);

}  // namespace ks
