// Demangles C++ symbols that come from files, and so may be built to take forever.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace ks {

inline constexpr std::size_t longest_symbol = std::size_t{16} << 10U;
inline constexpr std::size_t longest_demangled_name = std::size_t{256} << 10U;

/// Nothing for text that is no symbol, that passes either limit, or that takes far longer than any real one.
/// Results are remembered. Any thread may call it.
std::optional<std::string> demangle(const std::string& symbol);

}  // namespace ks
