// How much of a program `record` traces.
#pragma once

#include <cstdint>

namespace ks {

enum class RecordScope : std::uint8_t {
  device,  ///< Kernels, copies and memsets.
  host,    ///< Also runtime calls and NVTX or ROCTX ranges, which slows each call.
};

}  // namespace ks
