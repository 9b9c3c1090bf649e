// Makes one dataset with a Ref and a Cmp side from any two, so that every view works on two files.
#pragma once

#include "engine/analysis/compare/side_names.h"
#include "engine/model/dataset.h"

namespace ks {

/// Keeps every row, matched or not. A trace gives the rows of measure_kernels(), and the two traces are
/// shifted to begin together.
/// Of a dataset that already has sides, the Cmp side is taken. Whatever is assumed becomes a warning.
Dataset pair_datasets(Dataset ref, Dataset cmp, const SideNames& names = {});

}  // namespace ks
