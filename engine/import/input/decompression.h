// gzip and zstd, recognised by their first bytes.
#pragma once

#include <string>

#include "engine/import/input/byte_source.h"

namespace ks {

bool is_compressed(ByteSource& source);

/// A stream that is cut off or corrupt ends early, and says why in `damage`.
ByteSourcePtr decompressed(ByteSourcePtr source, std::string& damage);

}  // namespace ks
