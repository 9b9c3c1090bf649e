// The workloads that can be run. Their axes are read from the source's header, without compiling it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace ks {

inline const std::vector<std::string> all_backends{"cuda", "hip", "host"};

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

struct WorkloadSpec {
  std::string name;
  std::string summary;
  std::filesystem::path source;
  bool is_builtin = false;
  std::vector<AxisSpec> axes;
  std::vector<std::string> backends;
  /// The axis whose values take turns within each round.
  std::string interleaved_axis = "OffsetT";
  /// Extra compiler flags, by back end.
  std::map<std::string, std::vector<std::string>> flags;
};

std::vector<WorkloadSpec> builtin_workloads();
/// A built-in name or a source file. An unknown one throws an Error that lists the valid ones.
WorkloadSpec find_workload(const std::string& name_or_path);

}  // namespace ks
