// What lies behind one row of a comparison: each side's samples, and its kernels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/analysis/compare/kernel_pairs.h"
#include "engine/base/table.h"

namespace ks {

struct SampleHistogram {
  /// Each bin's share of the samples, over RowDetail's range. Empty where the source kept no samples.
  std::vector<double> shares;
  std::size_t count = 0;
  /// Outliers beyond the range, which would squeeze all the rest into one bin.
  std::size_t outside = 0;
};

struct RowDetail {
  double low_s = 0;
  double high_s = 0;
  SampleHistogram ref;
  SampleHistogram cmp;
  std::vector<KernelPair> kernels;
};

RowDetail row_detail(const Dataset& data, const ComparedRow& row);

/// A line for each kernel, with "48 → 64" where the sides differ. The last column has the full names.
Table kernel_pair_table(const std::vector<KernelPair>& kernels);

}  // namespace ks
