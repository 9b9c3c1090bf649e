// Short names for things whose real names may run to thousands of characters.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// A long name is taken for a kernel's, and shortened as one.
std::string benchmark_label(std::string_view benchmark);
/// "a, b, c, d, e and 12 more".
std::string short_list(const std::vector<std::string>& names);
/// Ends in "…" where it was cut, which is never inside a character.
std::string cut_to_bytes(std::string_view text, std::size_t most_bytes);

}  // namespace ks
