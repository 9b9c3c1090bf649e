// Small comparisons for tests, written a row at a time.
#pragma once

#include <string>

#include "engine/model/dataset.h"

namespace ks::test {

/// A time as an imported table gives it.
inline Measurement summary_of(const BuildLabel& side, const Axes& axes, double time_s,
                              const std::string& benchmark = "scan") {
  return {.benchmark = benchmark,
          .device = "GPU A",
          .build = side,
          .axes = axes,
          .time_s = time_s,
          .noise = 0.002};
}

/// A millisecond on the Ref side, and `change` more on the Cmp side.
inline void add_summary_pair(Dataset& data, const Axes& axes, double change,
                             const std::string& benchmark = "scan") {
  data.measurements.push_back(summary_of(ref_label, axes, 1e-3, benchmark));
  data.measurements.push_back(summary_of(cmp_label, axes, 1e-3 * (1 + change), benchmark));
}

/// The same from interleaved rounds, in which Cmp's time wobbles by 0.1%.
inline void add_round_pair(Dataset& data, const Axes& axes, double change, int rounds = 21) {
  add_summary_pair(data, axes, change);
  Measurement& cmp = data.measurements.back();
  Measurement& ref = data.measurements[data.measurements.size() - 2];
  for (int round = 0; round < rounds; ++round) {
    ref.rounds_s.push_back(1e-3);
    cmp.rounds_s.push_back(1e-3 * (1 + change + 0.001 * (round % 3 - 1)));
  }
}

/// 32 rows over T and Elements. `change_of(type, exponent)` gives each one's change.
template <class ChangeOf>
Dataset comparison_grid(ChangeOf change_of, const std::string& benchmark = "scan") {
  Dataset data;
  for (const std::string type : {"I8", "I16", "I32", "I64"}) {
    for (int exponent = 16; exponent <= 30; exponent += 2) {
      add_summary_pair(data, {{"T", type}, {"Elements", std::to_string(1LL << exponent)}},
                       change_of(type, exponent), benchmark);
    }
  }
  return data;
}

/// 8% slower from 2^24 elements up, which is half of the grid.
inline Dataset slower_when_large() {
  return comparison_grid([](const std::string&, int exponent) { return exponent >= 24 ? 0.08 : 0.0; });
}

}  // namespace ks::test
