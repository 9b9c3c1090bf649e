// KernelScope's own implementation of nvbench's interface, with which benchmarks run unedited.
#pragma once

#include <nvbench/create.cuh>
#include <nvbench/enum_type_list.cuh>
#include <nvbench/main.cuh>
#include <nvbench/range.cuh>

// Benchmarks count on these coming with nvbench.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <limits>
#include <unordered_map>
#include <variant>
