#include "engine/import/collection/placement.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "engine/import/collection/duplicates.h"
#include "engine/import/input/encoding.h"

namespace ks {
namespace {

struct TracedProcess {
  std::string key;
  std::vector<std::size_t> files;
  /// The file that speaks for the process: the first with kernels, or else the first.
  const CollectedFile* main = nullptr;
  TimeWindow span = empty_window;  ///< On its own clock.
  Nanoseconds shift = 0;
  std::string label;
};

std::vector<TracedProcess> group_by_process(const std::vector<CollectedFile>& files, CollectionPlan& plan) {
  std::vector<TracedProcess> processes;
  std::map<std::string, std::size_t> by_key;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Trace& trace = files[i].trace;
    if (plan.placements[i].duplicate || (trace.span.empty() && trace.advice.empty())) continue;
    std::string key = process_key(files[i].name);
    if (const auto known = by_key.find(key); known != by_key.end()) {
      const Trace& other = processes[known->second].main->trace;
      const bool both_have_kernels =
          other.kernel_count > 0 && trace.kernel_count > 0 && other.has_counters == trace.has_counters;
      if (both_have_kernels || !is_single_table(other) || !is_single_table(trace)) key = files[i].name;
    }
    const auto [entry, is_new] = by_key.try_emplace(key, processes.size());
    if (is_new) processes.push_back({.key = key, .main = &files[i]});
    TracedProcess& process = processes[entry->second];
    if (trace.kernel_count > 0) process.main = &files[i];
    process.files.push_back(i);
    if (!trace.span.empty())
      process.span.cover(trace.span.from + trace.clock_offset, trace.span.to + trace.clock_offset);
  }
  return processes;
}

/// A rank may have several files, for different steps. If they overlap in time, they are of different jobs.
bool rank_names_one_process(const TracedProcess& process, const std::vector<TracedProcess*>& all) {
  const auto rank = process.main->trace.rank;
  return rank && std::ranges::none_of(all, [&](const TracedProcess* other) {
           return other != &process && other->main->trace.rank == rank &&
                  other->span.overlaps(process.span.from, process.span.to);
         });
}

void label_processes(const std::vector<TracedProcess*>& processes) {
  std::vector<std::string> keys;
  keys.reserve(processes.size());
  for (const TracedProcess* process : processes) keys.push_back(process->key);
  keys = distinguishing_names(std::move(keys));
  for (std::size_t i = 0; i < processes.size(); ++i) {
    TracedProcess& process = *processes[i];
    process.label = rank_names_one_process(process, processes)
                        ? fmt::format("rank {}", process.main->trace.rank.value_or(0))
                    : keys[i].empty() ? as_utf8(process.main->name)
                                      : keys[i];
  }
}

void align_clocks(const std::vector<TracedProcess*>& processes, CollectionPlan& plan) {
  const auto clock = [](const TracedProcess* process) { return process->main->trace.clock; };
  const TracedProcess* reference = *std::ranges::max_element(processes, {}, clock);
  for (TracedProcess* process : processes) {
    if (process == reference || clock(process) == TraceClock::wall) continue;
    const TimeWindow& span = process->span;
    const Nanoseconds gap = std::max(span.from - reference->span.to, reference->span.from - span.to);
    const auto warn = [&](std::string_view why) {
      plan.warnings.push_back({process->main->name, {}, std::string(why)});
    };
    // Machines boot at different times, so a wide gap means another machine sooner than a later run.
    constexpr Nanoseconds widest_gap = 3'600'000'000'000;
    const bool both_since_boot =
        clock(process) == TraceClock::machine && clock(reference) == TraceClock::machine;
    if (both_since_boot && gap <= widest_gap) {
      if (gap > 0) {
        warn(
            fmt::format("it does not overlap {} in time; both count from a machine's boot, and are taken to "
                        "be from the same machine",
                        reference->main->name));
      }
    } else {
      if (span.to - span.from <= max_time - reference->span.from)
        process->shift = reference->span.from - span.from;
      warn(fmt::format("its clock cannot be related to that of {}, so the two are shown as starting together",
                       reference->main->name));
    }
  }
}

}  // namespace

CollectionPlan plan_collection(const std::vector<CollectedFile>& files) {
  CollectionPlan plan;
  plan.placements.resize(files.size());
  mark_duplicates(files, plan);
  std::vector<TracedProcess> processes = group_by_process(files, plan);

  std::vector<TracedProcess*> with_rows;
  for (TracedProcess& process : processes) {
    if (!process.span.empty()) with_rows.push_back(&process);
  }
  if (with_rows.size() > 1) {
    label_processes(with_rows);
    align_clocks(with_rows, plan);
  }

  for (std::size_t p = 0; p < processes.size(); ++p) {
    const TracedProcess& process = processes[p];
    if (!process.span.empty())
      plan.span.cover(process.span.from + process.shift, process.span.to + process.shift);
    for (const std::size_t i : process.files) {
      plan.placements[i] = {p, process.label, files[i].trace.clock_offset + process.shift};
    }
    const Trace& main = process.main->trace;
    if (main.kernel_count == 0 && !main.advice.empty())
      plan.warnings.push_back({process.main->name, {}, "it holds no kernels; " + main.advice});
  }
  return plan;
}

std::vector<std::string> distinguishing_names(std::vector<std::string> paths) {
  if (paths.empty()) return paths;
  std::string_view shared = paths.front();
  for (const std::string& path : paths) shared = {shared.begin(), std::ranges::mismatch(shared, path).in1};
  const std::size_t folders = shared.rfind('/') + 1;
  for (std::string& path : paths) path = as_utf8(path.substr(folders));
  return paths;
}

}  // namespace ks
