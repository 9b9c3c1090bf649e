#include "engine/run/devices.h"

#include <fmt/format.h>

#include "engine/run/run_request.h"
#include "engine/run/runner_link.h"

namespace ks {

protocol::Devices probe_runner(const std::string& via, const std::stop_token& stop) {
  try {
    return RunnerLink(via, RunRequest().timeout_s).probe("auto", stop);
  } catch (const LinkLost& lost) {
    throw Error(ErrorKind::unavailable, fmt::format("the runner {}", lost.what()));
  }
}

}  // namespace ks
