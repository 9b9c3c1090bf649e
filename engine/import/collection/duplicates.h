// A dispatch counts once, however many files list it, and however often a profiler ran the program.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/import/collection/placement.h"

namespace ks {

/// The path without what tells one process's files apart: "out/12_kernel_trace.csv" gives "out/12".
std::string process_key(const std::filesystem::path& path);
/// A CSV file holds one table of a run; the other formats hold all of it.
bool is_single_table(const Trace& trace);

/// Marks the files that repeat another: its further counter passes, and its copies in any format.
void mark_duplicates(const std::vector<CollectedFile>& files, CollectionPlan& plan);
/// Drops from a counter file the kernels that its process's trace has too.
void drop_repeated_kernels(std::vector<CollectedFile>& files, const CollectionPlan& plan);

/// Whether a file is one that rocprof-compute leaves beside its results, with no dispatches in it.
bool is_compute_companion(const std::filesystem::path& file);

}  // namespace ks
