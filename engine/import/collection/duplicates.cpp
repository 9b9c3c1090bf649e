#include "engine/import/collection/duplicates.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/text.h"

namespace ks {
namespace {

bool is_compute_workload(const std::filesystem::path& folder) {
  std::error_code ignored;
  return std::filesystem::exists(folder / "sysinfo.csv", ignored) &&
         (std::filesystem::exists(folder / "perfmon", ignored) ||
          std::filesystem::exists(folder / "pmc_perf.csv", ignored) ||
          std::filesystem::exists(folder / "results_pmc_perf_0.csv", ignored));
}

/// One run of a program that a profiler ran again for each group of counters.
struct CounterPass {
  std::filesystem::path folder;  ///< Of all the passes.
  std::string name;
};

bool is_pass_folder(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
  return stem != name && (stem == "pmc_" || stem == "pass_");
}

/// rocprofv3 gives each pass a folder, and rocprof-compute a file.
std::optional<CounterPass> counter_pass_of(const CollectedFile& file) {
  const std::filesystem::path path = file.name;
  if (file.trace.saved || file.trace.advice.empty() || file.trace.clock != TraceClock::machine)
    return std::nullopt;
  for (auto folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if (!is_pass_folder(folder.filename().native())) continue;
    const auto parent = folder.parent_path();
    return CounterPass{parent.filename() == "out" ? parent.parent_path() : parent, folder.filename()};
  }
  const std::string name = path.filename();
  const bool is_pass = name.find("pmc_perf") != std::string::npos || name == "timestamps.csv" ||
                       (file.trace.kernel_count > 0 && is_compute_workload(path.parent_path()));
  return is_pass ? std::optional(CounterPass{path.parent_path(), name}) : std::nullopt;
}

/// The timing pass stays, or else the first with the most kernels.
void mark_further_passes(const std::vector<CollectedFile>& files, CollectionPlan& plan) {
  std::map<std::filesystem::path, std::map<std::string, std::vector<std::size_t>>> folders;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (const auto pass = counter_pass_of(files[i])) folders[pass->folder][pass->name].push_back(i);
  }
  for (const auto& [folder, passes] : folders) {
    if (passes.size() < 2) continue;
    const auto kept = std::ranges::max_element(passes, {}, [&](const auto& pass) {
      std::size_t kernels = 0;
      for (const std::size_t i : pass.second) kernels = std::max(kernels, files[i].trace.kernel_count);
      return std::pair(pass.first == "timestamps.csv" && kernels > 0, kernels);
    });
    for (const auto& [name, members] : passes) {
      for (const std::size_t i : members) plan.placements[i].duplicate = name != kept->first;
    }
    plan.warnings.push_back(
        {folder,
         {},
         fmt::format("the program ran once for each group of counters; of {} passes, only {} is read",
                     passes.size(), kept->first)});
  }
}

std::set<std::string> kernel_devices(const Trace& trace) {
  std::set<std::string> devices;
  for (const Lane& lane : trace.data.dispatches.lanes.values()) {
    if (lane.activity == Activity::kernel) devices.insert(lane.device);
  }
  return devices;
}

bool holds_same_kernels(const CollectedFile& first, const CollectedFile& second) {
  const Trace& a = first.trace;
  const Trace& b = second.trace;
  if (a.kernel_count == 0 || a.kernel_count != b.kernel_count || a.kernel_sum_ns != b.kernel_sum_ns)
    return false;
  // Equal totals alone could be two ranks that did the same work.
  const bool has_same_times = a.kernel_times_hash == b.kernel_times_hash && a.clock_offset == b.clock_offset;
  if (process_key(first.name) == process_key(second.name))
    return has_same_times ||
           (!a.has_counters && !b.has_counters && (a.data.format != b.data.format || a.saved != b.saved));
  // One GPU cannot run two processes' kernels at the very same nanoseconds since its machine's boot.
  const auto folder = [](const CollectedFile& file) {
    return std::filesystem::path(file.name).parent_path();
  };
  return has_same_times && a.clock == TraceClock::machine && folder(first) == folder(second) &&
         kernel_devices(a) == kernel_devices(b);
}

/// Of two files with the same kernels, the one with more than kernels in it stays.
bool is_richer(const Trace& trace, const Trace& other) {
  return (is_single_table(other) && !is_single_table(trace)) || (other.has_counters && !trace.has_counters);
}

}  // namespace

std::string process_key(const std::filesystem::path& path) {
  std::string stem = path.filename().string();
  for (const std::string_view extension :
       {".gz", ".zst", ".csv", ".json", ".db", ".sqlite", ".rpd", ".nvvp", ".kscope", ".txt", ".pt.trace"}) {
    if (stem.ends_with(extension)) stem.resize(stem.size() - extension.size());
  }
  for (const std::string_view table :
       {"kernel_trace", "memory_copy_trace", "marker_api_trace", "hip_api_trace", "hsa_api_trace",
        "rccl_api_trace", "regions_trace", "counter_collection_trace", "counter_collection",
        "async_copy_trace", "hcc_ops_trace", "results", "cuda_gpu_trace", "cuda_api_trace",
        "nvtx_pushpop_trace", "gputrace", "cudaapitrace"}) {
    if (const auto at = stem.find(table); at != std::string::npos) stem.erase(at, table.size());
  }
  stem.erase(stem.find_last_not_of('_') + 1);
  stem.erase(0, stem.find_first_not_of('_'));
  return stem.empty() ? path.parent_path().string() : (path.parent_path() / stem).string();
}

bool is_single_table(const Trace& trace) {
  return !trace.saved && trace.data.format.ends_with("csv");
}

void mark_duplicates(const std::vector<CollectedFile>& files, CollectionPlan& plan) {
  if (files.size() < 2) return;
  mark_further_passes(files, plan);
  for (std::size_t later = 1; later < files.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later && !plan.placements[later].duplicate; ++earlier) {
      if (plan.placements[earlier].duplicate || !holds_same_kernels(files[earlier], files[later])) continue;
      const bool keep_later = is_richer(files[later].trace, files[earlier].trace);
      const std::size_t dropped = keep_later ? earlier : later;
      plan.placements[dropped].duplicate = true;
      plan.warnings.push_back({files[dropped].name,
                               {},
                               fmt::format("it holds the same kernels as {}; skipped",
                                           files[keep_later ? later : earlier].name)});
    }
  }
}

void drop_repeated_kernels(std::vector<CollectedFile>& files, const CollectionPlan& plan) {
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (!files[i].trace.has_counters || plan.placements[i].duplicate) continue;
    std::vector<std::pair<Nanoseconds, Nanoseconds>> traced;
    for (std::size_t other = 0; other < files.size(); ++other) {
      if (other == i || plan.placements[other].duplicate ||
          plan.placements[other].process != plan.placements[i].process)
        continue;
      files[other].trace.data.dispatches.for_each(
          [&](const Dispatch& row) { traced.emplace_back(row.begin, row.end); });
    }
    if (traced.empty()) continue;
    std::ranges::sort(traced);
    files[i].trace.data.dispatches.rewrite([&](const Dispatch& row) {
      return !std::ranges::binary_search(traced, std::pair(row.begin, row.end));
    });
  }
}

bool is_compute_companion(const std::filesystem::path& file) {
  const std::filesystem::path folder = file.parent_path();
  if (folder.filename() == "perfmon") return is_compute_workload(folder.parent_path());
  const std::string name = file.filename();
  const bool is_known = name == "sysinfo.csv" || name == "roofline.csv" || name == "pmc_dispatch_info.csv" ||
                        name == "pmc_kernel_top.csv" || name == "log.txt" ||
                        name == "profiling_config.yaml" || name.ends_with(".pdf");
  return is_known && is_compute_workload(folder);
}

}  // namespace ks
