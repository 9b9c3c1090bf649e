// The one guess at which axis holds a benchmark's size.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "engine/model/axes.h"

namespace ks {

/// Higher for a name that is more likely the size, and 0 for one that is none.
std::size_t size_axis_rank(std::string_view name);
/// The value of the likeliest size axis.
std::optional<std::string_view> size_of(const Axes& axes);
/// The size, where it counts the items worked on. A matrix's N does not.
std::optional<double> item_count_of(const Axes& axes);

}  // namespace ks
