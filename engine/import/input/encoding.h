// Turns text as editors, shells and terminals save it into plain UTF-8.
#pragma once

#include <string>
#include <string_view>

#include "engine/import/input/byte_source.h"

namespace ks {

/// Drops a byte order mark and a terminal's escape sequences, converts UTF-16 and UTF-32, and ends lines with
/// LF where they end with CR alone. Plain text and binary data pass untouched.
ByteSourcePtr decoded(ByteSourcePtr source);

/// Reads each byte that is not part of valid UTF-8 as Latin-1, which is how Windows saves "µs".
std::string as_utf8(std::string text);

/// Removes colours, cursor movement and titles.
std::string strip_ansi(std::string_view text);

}  // namespace ks
