// Turns kernel symbols into names that people can read.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// Demangles a C++ symbol and drops ROCm's ".kd" marks. Anything else comes back as it is.
std::string full_kernel_name(std::string_view name);
/// "DeviceScanKernel<Policy900, int, …>": no return type, namespaces or parameters. At most `max_length`
/// characters.
std::string short_kernel_name(std::string_view name, std::size_t max_length = 60);
/// "DeviceScanKernel": what all instances of a template share.
std::string kernel_template_name(std::string_view name);

/// Cuts UTF-8 text to `max_length` characters, the last of which is then "…".
std::string elide(std::string_view text, std::size_t max_length);

}  // namespace ks
