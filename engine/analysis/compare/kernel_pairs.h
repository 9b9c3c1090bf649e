// The kernels that two measurements ran, each beside its counterpart.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model/dispatch_table.h"

namespace ks {

/// The launches of one kernel on one side.
struct KernelUse {
  std::string name;
  std::size_t count = 0;
  double median_s = 0;
  /// That of the most launches.
  Launch launch;
  /// The name as its dispatches have it.
  std::string symbol;
  double total_s = 0;
};

/// A side is missing where only the other runs the kernel.
struct KernelPair {
  std::optional<KernelUse> ref;
  std::optional<KernelUse> cmp;
};

/// In launch order. `rows` are of `table`.
std::vector<KernelUse> kernel_uses(const DispatchTable& table, std::span<const Dispatch> rows);
/// Kernels pair up by name, and the rest by template, since its arguments change with the library's version.
std::vector<KernelPair> pair_kernels(std::vector<KernelUse> ref, std::vector<KernelUse> cmp);

}  // namespace ks
