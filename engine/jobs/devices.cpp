#include "engine/jobs/devices.h"

#include <fmt/format.h>

#include "engine/jobs/runner_link.h"
#include "engine/plan/run_request.h"

namespace ks {

protocol::Devices probe_runner(const std::string& via, const std::stop_token& stop) {
  try {
    return RunnerLink(via, RunRequest().timeout_s).probe(std::nullopt, stop);
  } catch (const LinkLost& lost) {
    throw Error(ErrorKind::unavailable, fmt::format("the runner {}", lost.what()));
  }
}

}  // namespace ks
