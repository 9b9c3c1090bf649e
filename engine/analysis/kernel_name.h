// Turns kernel symbols into names that people can read.
#pragma once

#include <string>
#include <string_view>

namespace ks {

/// Demangles a C++ symbol. Anything else comes back as it is.
std::string full_kernel_name(std::string_view name);
/// "DeviceScanKernel<Policy900, int, …>": no return type, namespaces or parameters.
std::string short_kernel_name(std::string_view name, std::size_t max_length = 60);
/// "DeviceScanKernel": what all instances of a template share.
std::string kernel_template_name(std::string_view name);

}  // namespace ks
