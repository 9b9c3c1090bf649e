// Puts this installation's runner on a machine that ssh reaches.
#pragma once

#include <stop_token>
#include <string>

namespace ks {

/// Below the home folder there, where ssh starts.
inline constexpr const char* installed_runner_folder = ".local/share/kernelscope/runner-" KS_VERSION;

/// Whether the prefix starts with ssh, and leaves it to us to name the runner.
bool can_install_runner(const std::string& via);
/// Says how, for the message of a runner that was not found.
std::string runner_install_offer(const std::string& via);
/// Throws an Error if it cannot be copied, or does not start there.
void install_runner(const std::string& via, const std::stop_token& stop);

}  // namespace ks
