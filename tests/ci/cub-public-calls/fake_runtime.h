// What a test can ask the fake CUDA runtime.
#pragma once

#include <string>
#include <vector>

/// The mangled names of the kernels that were launched since the last call.
std::vector<std::string> take_launched_kernels();
