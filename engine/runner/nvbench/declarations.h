// The benchmarks and axes that one build of an nvbench source declares.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/model/axes.h"
#include "engine/model/workload.h"
#include "engine/workloads/compat/nvbench/runner/abi.h"

namespace ks {

struct DeclaredAxis {
  /// With canonical names and values.
  AxisSpec spec;
  /// The values as the source has them, which is how its function expects them.
  std::vector<std::string> spellings;

  bool operator==(const DeclaredAxis& other) const {
    return spec.name == other.spec.name && spec.kind == other.spec.kind && spellings == other.spellings;
  }
};

struct DeclaredBenchmark {
  std::string name;
  std::size_t position = 0;
  int line = 0;
  std::vector<DeclaredAxis> axes;

  /// Goes by the names of the types, so it means the same in every build. Empty if it lacks one.
  std::optional<std::size_t> type_combination(const Axes& values) const;
  /// A value for each axis. Throws NoTime unless it has exactly these axes, and each type and string.
  std::vector<std::string> arguments(const Axes& values) const;

  bool operator==(const DeclaredBenchmark&) const = default;
};

/// Throws an Error that names the file and line of a wrong declaration. No two results share a name.
std::vector<DeclaredBenchmark> read_declarations(nvbench_abi::Module& module);

}  // namespace ks
