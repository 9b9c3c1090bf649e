// Writes dispatches as Chrome trace JSON, spelled as PyTorch's profiler spells it.
#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

/// Hands `write` the text in pieces of about a megabyte. Times are exact to the nanosecond, and work that
/// overlaps in one lane goes on further tracks, as Perfetto drops overlaps within a track. Throws Cancelled.
void write_chrome_trace(const Dataset& data, const Filter& filter,
                        const std::function<void(std::string_view)>& write, const std::stop_token& stop = {});

}  // namespace ks
