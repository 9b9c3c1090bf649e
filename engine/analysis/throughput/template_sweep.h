// Reads a trace as a benchmark, where it runs one kernel template over a range of a numeric argument.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/throughput/readings.h"

namespace ks {

/// The kernel template of the mixbench benchmark, which is also the name of its readings.
inline constexpr std::string_view mixbench_kernel = "benchmark_func";
inline constexpr std::string_view mixbench_formula =
    "Bytes = E × sizeof(T) and operations = E × (2N + 1), doubled for float2 and half2: each kernel reads E "
    "= threads × granularity elements, does N multiply-adds on each, and sums them.";

/// The outermost arguments of "void ns::f<T, pair<A, B>, 8u>(T*)", with "8u" and "(int)8" as "8".
/// None where the name is cut off among them, or has more than 64.
std::vector<std::string> template_arguments(std::string_view kernel_name);

/// One reading per kernel, device and launch shape, with the median duration as its time and the template
/// arguments as axes Arg1, Arg2 and so on. mixbench's are named T, Block, Granularity and N, and get bytes
/// and operations by the formula above. Kernels that belong to a measurement are left out.
std::vector<Reading> template_sweep_readings(const Dataset& data);

}  // namespace ks
