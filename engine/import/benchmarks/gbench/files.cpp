// Google Benchmark's JSON and CSV, which have the same fields.
#include <algorithm>
#include <vector>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/gbench/gbench.h"
#include "engine/import/benchmarks/gbench/runs.h"
#include "engine/import/benchmarks/quantities.h"

namespace ks::benchmarks {
namespace {

/// `field` gives the text of a named field of one run. Versions before 2016 have no unit field.
template <class Field>
GbenchRun read_gbench_fields(LineNumber line, const Field& field, Collector& results) {
  GbenchRun run{.line = line, .name = field("name")};
  if (run.name.empty()) throw BadRow("run has no name");
  if (is_affirmative(field("error_occurred")) || !field("error_message").empty())
    run.failure = field("error_message");
  run.is_skipped = !run.failure && is_affirmative(field("skipped"));
  if (run.is_skipped) run.failure = field("skip_message");
  run.figures.sample_count = parse_count(field("iterations"));
  run.figures.note = field("label");

  const std::string unit = field("time_unit");
  const auto number = parse_real(field("real_time"));
  run.time_text = field("real_time");
  if (!number) return run;
  if (!unit.empty()) run.time_text += " " + unit;
  // The rows of "_cv" and "_RMS" have no unit either, but they are no times.
  const bool is_ratio = run.name.ends_with("_cv") || run.name.ends_with("_RMS");
  const auto unit_s =
      unit.empty() && !is_ratio ? results.assumed_unit(1e-9, run.figures) : parse_time_unit(unit);
  if (unit_s) run.time_s = *number * *unit_s;
  return run;
}

GbenchRun read_gbench_record(const JsonValue& record, Collector& results) {
  record.check_record();
  GbenchRun run = read_gbench_fields(
      record.line, [&](const char* name) { return record[name].text(); }, results);
  if (record["run_type"].raw == "iteration") run.kind = GbenchRun::Kind::iteration;
  if (record["run_type"].raw == "aggregate") {
    run.kind = GbenchRun::Kind::aggregate;
    const bool is_fit = record["big_o"].exists() || record["rms"].exists();
    if (!is_fit) run.aggregate_of = run.name.substr(0, run.name.rfind('_'));
    if (!is_fit && record["run_name"].exists()) run.aggregate_of = record["run_name"].text();
  }
  run.is_repeated = record["repetitions"].number() > 1.0;
  for (const JsonValue& counter : record.children) run.set_counter(counter.key, counter.raw);
  return run;
}

/// Returns the device's name, which rocPRIM and hipCUB add to the context.
std::string read_gbench_context(const JsonValue& context, Collector& results) {
  results.add_fact("Date", context["date"].text());
  results.add_fact("Program", context["executable"].text());
  results.add_fact("Google Benchmark version", context["library_version"].text());
  results.add_fact("Google Benchmark build", context["library_build_type"].text());
  results.add_fact("Architecture", context["hdp_gcn_arch_name"].text());
  results.add_fact("Input size", context["size"].text() + context["bytes"].text());
  results.add_fact("Seed", context["seed"].text());
  for (const char* key : {"hdp_name", "gpu_name", "device_name", "gpu", "GPU architecture"}) {
    if (std::string name = context[key].text(); !name.empty() && name != "none") return name;
  }
  return {};
}

}  // namespace

bool read_gbench_json(const JsonValue& root, Collector& results) {
  const auto& records = root["benchmarks"].children;
  const auto is_run = [](const JsonValue& record) { return record["real_time"].exists(); };
  const bool has_context = root["context"]["num_cpus"].exists() && root["benchmarks"].exists();
  if (!has_context && std::ranges::none_of(records, is_run)) return false;
  results.recognise("gbench-json");
  if (records.empty()) results.warn(std::nullopt, "no benchmark was run; check --benchmark_filter");
  std::vector<GbenchRun> runs;
  for (const JsonValue& record : records) {
    results.read_row(record.line, [&] { runs.push_back(read_gbench_record(record, results)); });
  }
  add_gbench_runs(runs, read_gbench_context(root["context"], results), results);
  return true;
}

void read_gbench_csv(const TextTable& table, Collector& results) {
  const Header& header = table.header;
  std::vector<GbenchRun> runs;
  for (const Row& row : table.rows) {
    results.read_row(row.line, [&] {
      const auto field = [&](const char* name) { return std::string(row[header.find({Heading(name).key})]); };
      // A failed run's row stops before the user counters.
      if (field("error_message").empty() && !is_affirmative(field("error_occurred"))) table.check_width(row);
      GbenchRun run = read_gbench_fields(row.line, field, results);
      for (std::size_t column = 0; column < header.size(); ++column) {
        if (!row[column].empty()) run.set_counter(header[column].text, row[column]);
      }
      runs.push_back(std::move(run));
    });
  }
  add_gbench_runs(runs, table.caption.device, results);
}

}  // namespace ks::benchmarks
