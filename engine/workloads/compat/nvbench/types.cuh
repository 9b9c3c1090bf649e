// nvbench's names for the arithmetic types.
#pragma once

#include <cstdint>

namespace nvbench {

using std::int16_t;
using std::int32_t;
using std::int64_t;
using std::int8_t;
using std::uint16_t;
using std::uint32_t;
using std::uint64_t;
using std::uint8_t;
using float32_t = float;
using float64_t = double;

}  // namespace nvbench
