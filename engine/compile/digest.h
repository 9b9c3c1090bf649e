// Content digests, for cache keys and for telling whether two modules hold the same code.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// 32 hexadecimal digits.
std::string digest_of(std::string_view content);

/// Covers the instructions and constants of a module's GPU code, or of its own code if it has none, and
/// leaves out symbol names, which differ between library versions. Empty if the code cannot be read.
std::string code_digest_of(std::string_view module);

}  // namespace ks
