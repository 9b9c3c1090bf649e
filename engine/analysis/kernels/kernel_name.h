// Turns kernel symbols into names that people can read.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ks {

/// Demangles a C++ symbol. Anything else comes back as it is.
std::string full_kernel_name(std::string_view name);
/// "DeviceScanKernel<Policy900, int, …>": no return type, namespaces or parameters. At most `max_length`
/// characters.
std::string short_kernel_name(std::string_view name, std::size_t max_length = 60);
/// Short names that tell a list of kernels apart. Where shortening would make instances of a template look
/// alike, they show the arguments that differ: "DeviceScanKernel<…, float*, …, unsigned long, …>".
std::vector<std::string> distinct_kernel_names(const std::vector<std::string>& names,
                                               std::size_t max_length = 80);
/// "DeviceScanKernel": what all instances of a template share.
std::string kernel_template_name(std::string_view name);

struct ChangedArgument {
  std::size_t position = 0;
  std::string before;
  std::string after;
};

/// Between two instances of a template, without namespaces, which hold a library's version.
std::vector<ChangedArgument> changed_template_arguments(std::string_view before, std::string_view after);

}  // namespace ks
