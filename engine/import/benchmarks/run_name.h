// Splits the names that Google Benchmark and primbench give their runs into a benchmark and axes.
#pragma once

#include <string>
#include <string_view>

#include "engine/model/axes.h"

namespace ks::benchmarks {

struct RunName {
  std::string benchmark;
  Axes axes;
  /// The parts that say how it was timed, such as "iterations:10/manual_time".
  std::string options;
};

/// Reads "scan<float>/1024", hipCUB's "scan<data_type:int>.op:sum" and rocPRIM's {"algo":"scan",...}.
/// Unnamed template arguments become T, T2 and so on; unnamed numbers Arg, Arg2 and so on.
RunName split_run_name(std::string_view name);

/// Reads "type: i32, cfg: { bs: 256 }" as type=I32 and cfg.bs=256.
Axes split_parameters(std::string_view list);

/// Whether it is all like "B=512, T=64".
bool is_parameter_list(std::string_view text);

/// A name that is taken gets a number.
void add_axis(Axes& axes, const std::string& name, std::string_view value);

}  // namespace ks::benchmarks
