// What lies behind one row of a comparison: each side's samples, and its kernels.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/compare/comparison.h"
#include "engine/base/table.h"

namespace ks {

struct SampleHistogram {
  /// Each bin's share of the samples, over RowDetail's range. Empty where the source kept no samples.
  std::vector<double> shares;
  std::size_t count = 0;
  /// Outliers beyond the range, which would squeeze all the rest into one bin.
  std::size_t outside = 0;
};

/// The launches of one kernel on one side.
struct KernelUse {
  std::string name;
  std::size_t count = 0;
  double median_s = 0;
  /// That of the most launches.
  Launch launch;
};

/// A side is missing where only the other runs the kernel.
struct KernelPair {
  std::optional<KernelUse> ref;
  std::optional<KernelUse> cmp;
};

struct RowDetail {
  double low_s = 0;
  double high_s = 0;
  SampleHistogram ref;
  SampleHistogram cmp;
  /// In launch order. Kernels pair up by template, since their arguments change with the library's version.
  std::vector<KernelPair> kernels;
};

RowDetail row_detail(const Dataset& data, const ComparedRow& row);

/// A line for each kernel, with "48 → 64" where the sides differ. The last column has the full names.
Table kernel_pair_table(const std::vector<KernelPair>& kernels);

}  // namespace ks
