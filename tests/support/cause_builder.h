// A traced comparison of one kernel, with its code.
#pragma once

#include "engine/model/code_metrics.h"
#include "tests/support/comparison_builder.h"

namespace ks::test {

struct TracedKernel {
  std::string name = "void scan<Policy900, int>(int*)";
  Nanoseconds duration = 900'000;
  int launches = 1;
  std::uint32_t threads = 256;
  std::uint32_t items = 16;
  std::uint32_t registers = 32;
  std::uint32_t shared_bytes = 0;
  double local_bytes = 0;
  std::string assembly = "LDG.E.128 R4, desc[UR4][R2.64]\nSTG.E.128 desc[UR4][R6.64], R4\nEXIT\n";
};

inline constexpr std::uint32_t traced_elements = 1U << 24U;

inline void add_traced_kernel(Dataset& data, std::size_t measurement, const TracedKernel& kernel) {
  const std::uint32_t tile = kernel.threads * kernel.items;
  DispatchTable& table = data.dispatches;
  const Launch launch{{(traced_elements + tile - 1) / tile, 1, 1},
                      {kernel.threads, 1, 1},
                      kernel.registers,
                      kernel.shared_bytes};
  for (int i = 0; i < kernel.launches; ++i) {
    const auto begin = static_cast<Nanoseconds>(table.size()) * 10'000'000;
    table.push_back({begin, begin + kernel.duration, unknown_time, table.names.intern(kernel.name),
                     table.lanes.intern({"H100", "stream 1"}), table.launches.intern(launch),
                     static_cast<MeasurementId>(measurement)});
  }
  data.kernel_code[{data.measurements[measurement].build, kernel.name, "sm_90"}] = {
      kernel.assembly,
      {{&registers_metric(), 1.0 * kernel.registers}, {&local_memory_metric(), kernel.local_bytes}},
      SharedText(kernel.assembly)};
}

/// Ref runs a short first kernel and the default TracedKernel. Cmp runs the same first one, and `changed`.
inline Dataset traced_comparison(const TracedKernel& changed, double change = 0.3) {
  Dataset data;
  add_round_pair(data, {{"Elements", std::to_string(traced_elements)}}, change);
  for (const std::size_t side : {0U, 1U}) {
    add_traced_kernel(data, side, {.name = "init", .duration = 2000, .registers = side == 0 ? 16U : 24U});
    add_traced_kernel(data, side, side == 0 ? TracedKernel() : changed);
  }
  return data;
}

}  // namespace ks::test
