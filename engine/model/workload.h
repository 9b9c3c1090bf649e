// A workload as the user names it, and as it describes itself.
#pragma once

#include <string>
#include <vector>

#include "engine/model/backend_kind.h"

namespace ks {

enum class WorkloadKind : std::uint8_t {
  module,  ///< Written against our header. Its comments describe it, so it can be planned with no runner.
  python,
  nvbench,
};

std::string_view to_string(WorkloadKind kind);
std::optional<WorkloadKind> parse_workload_kind(std::string_view name);

/// One file, which may hold several benchmarks.
struct WorkloadSource {
  std::string name;
  /// Both are empty for a built-in workload. The text is used where a runner lacks the file.
  std::string path;
  std::string text;
  WorkloadKind kind = WorkloadKind::module;
  /// Those that it can run on, as far as its text tells.
  std::vector<BackendKind> backends{all_backends.begin(), all_backends.end()};

  bool is_builtin() const { return path.empty(); }
};

struct AxisSpec {
  enum class Kind {
    type,     ///< A C++ type, fixed when compiling.
    flag,     ///< true or false, fixed when compiling.
    choice,   ///< One of the listed words.
    integer,  ///< Any whole number.
    real,     ///< Any number.
  };

  std::string name;
  Kind kind = Kind::integer;
  /// The default sweep on a GPU and on the CPU, in canonical spelling.
  std::vector<std::string> values;
  std::vector<std::string> host_values;

  bool is_template_argument() const { return kind == Kind::type || kind == Kind::flag; }
  bool is_numeric() const { return kind == Kind::integer || kind == Kind::real; }
};

/// One benchmark.
struct WorkloadSpec {
  std::string name;
  /// Empty for a built-in workload.
  std::string path;
  std::string summary;
  std::vector<AxisSpec> axes;
  std::vector<BackendKind> backends;
  /// The axis whose values take turns within each round.
  std::string interleaved_axis = "OffsetT";
};

}  // namespace ks
