#include "engine/import/benchmarks/gbench/runs.h"

#include <map>
#include <set>
#include <vector>

#include "engine/base/statistics.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/run_name.h"
#include "engine/import/benchmarks/tables/text_table.h"
#include "engine/import/text/characters.h"

namespace ks::benchmarks {
namespace {

using Repetitions = std::vector<const GbenchRun*>;

/// A benchmark may itself be called "rolling_mean", so only "_stddev" beside it makes it an aggregate.
void mark_aggregates(std::span<GbenchRun> runs) {
  std::set<std::string> names;
  for (const GbenchRun& run : runs) names.insert(to_lower(run.name));
  for (GbenchRun& run : runs) {
    const auto mark = run.name.rfind('_');
    if (run.kind != GbenchRun::Kind::unmarked || mark == std::string::npos) continue;
    const std::string stem = to_lower(run.name.substr(0, mark));
    const std::string suffix = to_lower(run.name.substr(mark + 1));
    const bool is_statistic = suffix == "mean" || suffix == "median" || suffix == "stddev" || suffix == "cv";
    // Users add statistics of their own, such as "_max". A benchmark named "copy_max" has its own "_mean".
    const bool has_statistics = names.contains(stem + "_mean") && names.contains(stem + "_stddev") &&
                                !names.contains(to_lower(run.name) + "_mean");
    // No benchmark's own name ends in "/8_mean" or "/manual_time_mean".
    const bool follows_argument =
        stem.find('/') != std::string::npos && (is_digit(stem.back()) || stem.ends_with("_time"));
    const bool is_fit = suffix == "bigo" || (suffix == "rms" && names.contains(stem + "_bigo"));
    if (is_fit || has_statistics || (is_statistic && (follows_argument || names.contains(stem)))) {
      run.kind = GbenchRun::Kind::aggregate;
      if (!is_fit) run.aggregate_of = run.name.substr(0, mark);
    }
  }
}

std::vector<Repetitions> group_repetitions(std::span<const GbenchRun> runs, Collector& results) {
  std::set<std::string_view> summed_up;
  for (const GbenchRun& run : runs) summed_up.insert(run.aggregate_of);
  std::vector<Repetitions> groups;
  std::map<std::string_view, std::size_t> open_groups;
  std::set<std::string_view> seen;
  for (const GbenchRun& run : runs) {
    if (run.kind == GbenchRun::Kind::aggregate) {
      open_groups.erase(run.aggregate_of);
      if (run.aggregate_of.empty() || !seen.insert(run.aggregate_of).second) continue;
      results.tally(run.line,
                    "a benchmark has only summary rows, which are not measurements; run it again without "
                    "the options that end in aggregates_only",
                    run.aggregate_of, Loss::skipped);
      continue;
    }
    seen.insert(run.name);
    if (run.failure) {
      results.tally(run.line, "a failed or skipped run has no measurement", *run.failure,
                    run.is_skipped ? Loss::skipped : Loss::failed);
      continue;
    }
    results.read_row(run.line, [&] {
      checked_time(run.time_s, "the time", run.time_text);
      // rocPRIM gives some different benchmarks one name, so an equal name alone is no repetition.
      const bool repeats = run.is_repeated || summed_up.contains(run.name);
      const std::size_t group =
          repeats ? open_groups.try_emplace(run.name, groups.size()).first->second : groups.size();
      if (group == groups.size()) groups.emplace_back();
      groups[group].push_back(&run);
    });
  }
  return groups;
}

/// The time is the mean, as in the report's own "_mean" row, and the rates are scaled to agree with it.
Measurement merge_repetitions(const Repetitions& runs) {
  Measurement merged = runs[0]->figures;
  merged.time_s = runs[0]->time_s;
  if (runs.size() == 1) return merged;
  double mean_s = 0;
  for (const GbenchRun* run : runs) {
    merged.samples_s.push_back(run->time_s.value_or(0));
    mean_s += merged.samples_s.back() / static_cast<double>(runs.size());
  }
  merged.metrics.transform([&](double rate) { return rate * (merged.samples_s[0] / mean_s); });
  merged.time_s = mean_s;
  merged.noise = relative_deviation(merged.samples_s);
  merged.sample_count = static_cast<std::int64_t>(runs.size());
  return merged;
}

/// People name a counter "GFLOPS" whether or not they divide by 10^9. The size shows which they did.
std::optional<double> counter_in_units_of(std::string_view value, double unit) {
  const auto rate = parse_rate(value);
  if (!rate) return std::nullopt;
  return *rate < 1e7 ? *rate * unit : *rate;
}

}  // namespace

void GbenchRun::set_counter(std::string_view counter, std::string_view value) {
  const Heading heading(counter);
  const std::string& key = heading.key;
  if (key == "bytespersecond") {
    // The console scales this one by 1024, though versions before 2023 print "G" and not "Gi".
    figures.metrics.set(bandwidth_metric, parse_rate(value, {}, 1024));
  } else if (key == "gpunoise") {
    // The console prints 0.031 as "31m".
    const auto noise = parse_quantity(value);
    if (noise) figures.noise = noise->number * (noise->unit == "m" ? 1e-3 : (noise->unit == "u" ? 1e-6 : 1));
  } else if (key == "itemspersecond") {
    figures.metrics.set(item_rate_metric, parse_rate(value));
  } else if (key == "flops" || key == "flop/s" || key == "flopspersecond") {
    figures.metrics.set(flop_rate_metric, parse_rate(value));
  } else if (key == "gflops" || key == "gflop/s" || key == "tflops" || key == "tflop/s") {
    figures.metrics.set(flop_rate_metric, counter_in_units_of(value, key[0] == 'g' ? 1e9 : 1e12));
  } else if (!figures[bandwidth_metric] && (key == "gb/s" || heading.unit == "gb/s")) {
    figures.metrics.set(bandwidth_metric, counter_in_units_of(value, 1e9));
  }
}

void add_gbench_runs(std::span<GbenchRun> runs, const std::string& device, Collector& results) {
  mark_aggregates(runs);
  std::map<std::string, std::string> first_options;
  for (const Repetitions& group : group_repetitions(runs, results)) {
    RunName name = split_run_name(group[0]->name);
    // Runs that differ in nothing but how they were timed must still be told apart.
    if (first_options.try_emplace(name.benchmark + name.axes.key(), name.options).first->second !=
        name.options) {
      name.axes.set("Timing", name.options.empty() ? "default" : name.options);
    }
    Measurement measurement = merge_repetitions(group);
    measurement.benchmark = std::move(name.benchmark);
    measurement.axes = std::move(name.axes);
    measurement.device = device;
    results.add(group[0]->line, std::move(measurement));
  }
  results.end_table();
}

}  // namespace ks::benchmarks
