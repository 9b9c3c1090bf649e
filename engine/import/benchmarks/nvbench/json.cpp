// nvbench's JSON. States, axes and summaries were lists at first, keyed objects from May 2021, and
// lists again from 2022, when summaries also got tags in place of English names.
#include <fmt/format.h>

#include <map>

#include "engine/base/text.h"
#include "engine/import/benchmarks/nvbench/nvbench.h"
#include "engine/import/benchmarks/nvbench/sample_files.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

std::string name_of_entry(const JsonValue& entry) {
  if (!entry.key.empty()) return entry.name();
  return entry["tag"].exists() ? entry["tag"].text() : entry["name"].text();
}

/// One of a summary's named values, in any layout.
const JsonValue& summary_field(const JsonValue& summary, std::string_view name) {
  for (const char* list : {"data", "values"}) {
    for (const JsonValue& entry : summary[list].children) {
      if (name_of_entry(entry) == name) return entry["value"];
    }
  }
  return summary[name]["value"];
}

class Summaries {
 public:
  explicit Summaries(const JsonValue& state) {
    for (const JsonValue& summary : state["summaries"].children) by_name_[name_of_entry(summary)] = &summary;
  }

  /// The field of the first of these summaries that the state has.
  const JsonValue& find(std::initializer_list<std::string> names, std::string_view field = "value") const {
    static const JsonValue missing;
    for (const std::string& name : names) {
      if (const auto found = by_name_.find(name); found != by_name_.end())
        return summary_field(*found->second, field);
    }
    return missing;
  }

 private:
  std::map<std::string, const JsonValue*> by_name_;
};

void read_summaries(const Summaries& summaries, Measurement& into) {
  const JsonValue* time = &summaries.find({"nv/cold/time/gpu/mean", "Average GPU Time (Cold)"});
  const JsonValue& batch = summaries.find({"nv/batch/time/gpu/mean", "Average GPU Time (Batch)"});
  if (time->exists()) {
    into.noise = summaries.find({"nv/cold/time/gpu/stdev/relative", "GPU Relative Standard Deviation (Cold)"})
                     .number();
    into.sample_count = parse_count(summaries.find({"nv/cold/sample_size", "Number of Samples (Cold)"}).raw);
  } else if (batch.exists()) {
    time = &batch;
    into.note = "batch time, with a warm cache";
    into.sample_count =
        parse_count(summaries.find({"nv/batch/sample_size", "Number of Samples (Batch)"}).raw);
  } else {
    time = &summaries.find({"nv/cpu_only/time/cpu/mean"});
    if (!time->exists()) throw BadRow("state has no times");
    into.note = "CPU time";
    into.noise = summaries.find({"nv/cpu_only/time/cpu/stdev/relative"}).number();
    into.sample_count = parse_count(summaries.find({"nv/cpu_only/sample_size"}).raw);
  }
  into.time_s = checked_time(time->number(), "the mean time", time->raw);
  into.metrics.set(
      item_rate_metric,
      summaries.find({"nv/cold/bw/item_rate", "nv/cpu_only/bw/item_rate", "Element Throughput"}).number());
  into.metrics.set(bandwidth_metric,
                   summaries
                       .find({"nv/cold/bw/global/bytes_per_second", "nv/cpu_only/bw/global/bytes_per_second",
                              "Average Global Memory Throughput"})
                       .number());
  // The collector works out the rest from the device's peak: early files give this one as a percentage.
  into.metrics.set(utilization_metric, summaries.find({"nv/cold/bw/global/utilization"}).number());
}

/// The first weeks' files hold 0.5 for 0.5%, and so does their noise target.
bool gives_percentages(const JsonValue& state) {
  return state["index"].exists() && state["max_noise"].number() >= 0.1;
}

class StateReader {
 public:
  StateReader(const JsonValue& root, Collector& results) : results_(results), sample_files_(results.path()) {
    for (const JsonValue& device : root["devices"].children) devices_[device["id"].text()] = &device;
  }

  void read(const std::string& benchmark, const JsonValue& state) {
    state.check_record();
    Measurement measurement{.benchmark = benchmark, .device = use_device(state["device"].text())};
    for (const JsonValue& axis : state["axis_values"].children) {
      measurement.axes.set(canonical_axis_name(name_of_entry(axis)), axis_value(axis["value"].text()));
    }
    if (is_affirmative(state["is_skipped"].raw)) {
      results_.tally(state.line, "a skipped state has no measurement", state["skip_reason"].text(),
                     Loss::skipped);
      return;
    }
    const Summaries summaries(state);
    read_summaries(summaries, measurement);
    if (measurement.noise && gives_percentages(state)) *measurement.noise /= 100;
    read_samples(state.line, summaries, measurement);
    results_.add(state.line, std::move(measurement));
  }

 private:
  std::string use_device(const std::string& id) {
    const auto found = devices_.find(id);
    if (found == devices_.end()) return {};
    const JsonValue& device = *found->second;
    std::string name = results_.device_name(device["name"].text(), id);
    results_.describe_device(
        {.name = name, .peak_bytes_per_s = device["global_memory_bus_bandwidth"].number()});
    results_.add_fact("SM Version", device["sm_version"].text());
    results_.add_fact("Number of SMs", device["number_of_sms"].text());
    return name;
  }

  void read_samples(LineNumber line, const Summaries& summaries, Measurement& into) {
    const std::initializer_list<std::string> tags{"nv/json/bin:nv/cold/sample_times",
                                                  "nv/json/bin:nv/cpu_only/sample_times"};
    const std::string file = summaries.find(tags, "filename").text();
    if (file.empty()) return;
    try {
      into.samples_s = sample_files_.read(file, parse_count(summaries.find(tags, "size").raw).value_or(0));
    } catch (const BadRow& fault) {
      results_.tally(line, fmt::format("{}, so only the summary was read", fault.what()), file);
    }
  }

  Collector& results_;
  SampleFiles sample_files_;
  std::map<std::string, const JsonValue*> devices_;
};

void note_nvbench_origin(const JsonValue& meta, Collector& results) {
  std::vector<std::string> arguments;
  for (const JsonValue& argument : meta["argv"].children) arguments.push_back(argument.text());
  results.add_fact("Command", join(arguments, " "));
  results.add_fact("nvbench version", meta["version"]["nvbench"]["string"].text());
  results.add_fact("nvbench revision", meta["version"]["nvbench"]["git_sha"].text());
  const JsonValue& layout = meta["version"]["json"];
  if (layout["major"].number() > 1.0) {
    results.warn(layout.line,
                 fmt::format("nvbench's JSON version {} is newer than this reader, which knows version 1",
                             layout["major"].text()));
  }
}

}  // namespace

bool read_nvbench_json(const JsonValue& root, Collector& results) {
  const auto& benchmarks = root["benchmarks"].children;
  const bool has_states = !benchmarks.empty() && benchmarks[0]["states"].exists();
  const bool has_axes = !benchmarks.empty() && benchmarks[0]["axes"].exists();
  if (!has_states && !has_axes && !(root["benchmarks"].exists() && root["devices"].exists())) return false;
  results.recognise("nvbench-json");
  note_nvbench_origin(root["meta"], results);
  StateReader reader(root, results);
  for (const JsonValue& benchmark : benchmarks) {
    const std::string name = benchmark["name"].exists() ? benchmark["name"].text() : "results";
    const auto& states = benchmark["states"].children;
    if (states.empty())
      results.tally(benchmark.line, "a benchmark is listed but was not run", name, Loss::skipped);
    for (const JsonValue& state : states) results.read_row(state.line, [&] { reader.read(name, state); });
    results.end_table();
  }
  return true;
}

}  // namespace ks::benchmarks
