// Short names for things whose real names may run to thousands of characters.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace ks {

/// A long name is taken for a kernel's, and shortened as one.
std::string benchmark_label(std::string_view benchmark);
/// The label of each name in a list, with instances of one kernel template kept apart.
std::map<std::string, std::string> benchmark_labels(const std::set<std::string>& benchmarks);

}  // namespace ks
