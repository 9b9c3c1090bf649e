// Content digests, for cache keys and for noticing that something has changed.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// 32 hexadecimal digits.
std::string digest_of(std::string_view content);

}  // namespace ks
