// Finds the workloads that users name.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/model/workload.h"

namespace ks {

/// In the order of their names.
std::vector<WorkloadSource> builtin_workloads();
/// A built-in name or a source file. An unknown one throws an Error that lists the valid ones.
WorkloadSource find_workload(const std::string& name_or_path);
/// Also takes a folder, which stands for the nvbench sources in it.
std::vector<WorkloadSource> find_workloads_at(const std::string& name_or_path);

/// Throws an `unavailable` Error if this installation lacks it.
std::filesystem::path builtin_source(const std::string& name);
/// Reads the directives of a `module`, and compiles nothing. Only a runner can describe other kinds.
WorkloadSpec describe_workload(const WorkloadSource& source);

}  // namespace ks
