// Shows a running job in the terminal.
#pragma once

#include <functional>
#include <stop_token>

#include "engine/jobs/run_job.h"

namespace ks {

/// Prints progress and notices on stderr until the job ends, and hands on each batch once it is stored.
/// Throws the job's Error.
void follow_job(RunJob job, const std::function<void(const Dataset&)>& take, const std::stop_token& stop);

/// The same for a run: it appends each batch to `data`, and prints its results and the stages that it ends. A
/// run in stages has too many results to list, so only its failures are. Stopping it is no error.
void follow_run(RunJob job, Dataset& data, bool is_quiet, const std::stop_token& stop);

/// One line on stderr: "measured copy T=I8: 12.3 µs, 2.95 TB/s".
void print_result(const Measurement& result);

}  // namespace ks
