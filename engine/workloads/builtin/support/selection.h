// The kinds of selection, and the two ways to choose items.
#pragma once

#include <kernelscope/workload.h>

namespace ks::builtin {

enum class Selection {
  to_output,
  in_place,
  partition,  // Rejected items fill the output from its end, so they come out reversed.
};

/// Chooses the items whose flag is set.
using Flags = Buffer<bool>;

/// Chooses the items below a limit.
template <class T>
struct Below {
  T limit;
  KS_HOST_DEVICE bool operator()(const T& value) const { return value < limit; }
};

}  // namespace ks::builtin
