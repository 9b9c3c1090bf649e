// Shows a running job in the terminal.
#pragma once

#include <stop_token>

#include "engine/run/run_job.h"

namespace ks {

/// Prints progress, notices and a line for each stored result on stderr, until the job ends. Appends the
/// results to `data` if that is given. Throws the job's Error.
void follow_job(RunJob job, Dataset* data, bool is_quiet, const std::stop_token& stop);

/// Whether the outcome is a fault of the workload, and not just a limit of the library or the device.
bool is_failure(const Measurement& result);

}  // namespace ks
