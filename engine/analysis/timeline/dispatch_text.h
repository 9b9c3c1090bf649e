// One dispatch, or its lane, in words.
#pragma once

#include <string>
#include <vector>

#include "engine/model/dataset.h"

namespace ks {

/// A kernel's name is demangled; those of copies and ranges are kept as they are.
std::string whole_name_of(const DispatchTable& table, std::size_t row);
std::string short_name_of(const DispatchTable& table, std::size_t row);

/// "stream 7", or "stream 7 copies".
std::string lane_label(const Lane& lane);
/// Everything known of one dispatch but its name, a fact a line.
std::vector<std::string> describe_dispatch(const Dataset& data, std::size_t row, Nanoseconds zero);

}  // namespace ks
