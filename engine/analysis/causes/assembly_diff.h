// Two listings side by side, aligned by their instructions' shapes.
#pragma once

#include <string_view>

#include "engine/base/table.h"

namespace ks {

/// The stretches that differ, with two lines around each. Renamed registers and moved addresses are no
/// difference. Past `most_rows`, a last row says how many are left out.
Table assembly_diff(std::string_view ref, std::string_view cmp, std::size_t most_rows);

}  // namespace ks
