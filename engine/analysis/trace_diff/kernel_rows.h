// Turns traces into rows that can be compared: one for each kernel, or for each operator where names differ.
#pragma once

#include "engine/model/dataset.h"

namespace ks {

/// Replaces the measurements with one for each kernel name, with its durations as samples and its dispatches
/// linked to it. A graph that was recorded as one block counts as a kernel.
void measure_kernels(Dataset& data);

/// The same for two traces. Kernels that only one has are gathered under their innermost operator whose time
/// is mostly in such kernels on both sides, as when one ran on NVIDIA's libraries and one on AMD's.
void measure_kernels(Dataset& ref, Dataset& cmp);

}  // namespace ks
