// Recognises sources that are written for nvbench, and names their benchmarks.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/model/workload.h"

namespace ks {

/// Empty unless the file, or one that it includes from beside it, declares an nvbench benchmark.
std::optional<WorkloadSource> as_nvbench_source(const std::filesystem::path& path, const std::string& text);

/// In or below the folder, in the order of their paths. Throws an Error if there are none.
std::vector<WorkloadSource> nvbench_sources_in(const std::filesystem::path& folder);

/// The benchmark's own name. CCCL calls nearly all of them "base", so there the file's goes before it.
std::string nvbench_benchmark_name(const WorkloadSource& source, const std::string& declared_name);

}  // namespace ks
