#include "engine/import/benchmarks/primbench.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/import/benchmarks/run_name.h"

namespace ks::benchmarks {
namespace {

std::string first_text(std::initializer_list<const JsonValue*> values) {
  for (const JsonValue* value : values) {
    if (std::string text = value->text(); !text.empty()) return text;
  }
  return {};
}

/// The item rate is what primbench reports and compares, so the time that agrees with it comes first.
double specialization_time(const JsonValue& record) {
  const auto quotient = [](const JsonValue& amount, const JsonValue& divisor) {
    return divisor.number() > 0.0 ? amount.number().value_or(0) / divisor.number().value_or(1) : 0;
  };
  double time_s = quotient(record["items"], record["items_per_second"]);
  if (time_s == 0)
    time_s = quotient(record["calls"]["ms_per_batch"], record["calls"]["kernel_calls_per_batch"]) / 1e3;
  if (time_s == 0) throw BadRow("specialization has no time");
  return checked_time(time_s, "the time", fmt::format("{:g} s", time_s));
}

void read_specialization(const JsonValue& record, Measurement& into) {
  record.check_record();
  if (into.benchmark.empty()) into.benchmark = record["meta"]["algo"].text();
  if (into.benchmark.empty()) into.benchmark = "primbench";
  into.axes = split_parameters(record["name"].text());
  into.time_s = specialization_time(record);
  into.metrics.set(item_rate_metric, record["items_per_second"].number());
  into.metrics.set(bandwidth_metric, record["bytes_per_second"].number());
  into.noise = parse_fraction(record["noise_percent"].raw, "%");
  // The noise is that of whole batches, so batches are what count as samples.
  into.sample_count = parse_count(record["calls"]["batches"].raw);
  const double calls = record["calls"]["kernel_calls_per_batch"].number().value_or(0);
  for (const JsonValue& batch : record["batches"].children) {
    const double batch_ms = batch["batch_ms"].number().value_or(0);
    if (batch_ms > 0 && calls >= 1) into.samples_s.push_back(batch_ms / 1e3 / calls);
  }
  if (is_affirmative(record["noise_timeout"].raw)) into.note = noise_timeout_note;
}

void note_primbench_origin(const JsonValue& general, const JsonValue& settings, Collector& results) {
  const JsonValue& backend = general["backend"];
  results.add_fact("Architecture", first_text({&general["gpu"]["arch"], &general["gpu_arch"]}));
  results.add_fact("Runtime", backend["name"].text() + " " + backend["runtime_version"].text());
  results.add_fact("Driver", backend["driver_version"].text());
  results.add_fact("Compiler",
                   backend["compiler"]["name"].text() + " " + backend["compiler"]["version"].text());
  results.add_fact("Build type", general["library_build_type"].text());
  results.add_fact("Date", general["date"].text());
  results.add_fact("Branch", general["branch_name"].text());
  results.add_fact("Revision", general["commit_hash"].text());
  results.add_fact("Input size", first_text({&settings["size"], &settings["bytes"]}));
  results.add_fact("Seed", settings["seed"].text());
  if (is_affirmative(settings["hot"].raw)) results.add_fact("Cache", "warm");
}

}  // namespace

bool read_primbench_json(const JsonValue& root, Collector& results) {
  const JsonValue& context = root["context"];
  if (!root["specializations"].is_container() || !context.exists()) return false;
  results.recognise("primbench-json");
  const JsonValue& general = context["general"].exists() ? context["general"] : context;
  const JsonValue& settings = context["settings"].exists() ? context["settings"] : context["cli_settings"];
  note_primbench_origin(general, settings, results);
  if (is_affirmative(settings["dry"].raw)) {
    results.warn(settings["dry"].line,
                 "this is a dry run, which measures nothing; run it again without --dry");
    return true;
  }
  const Measurement common{.benchmark = general["algorithm"].text(),
                           .device = first_text({&general["gpu"]["name"], &general["gpu_name"]})};
  for (const JsonValue& record : root["specializations"].children) {
    results.read_row(record.line, [&] {
      Measurement measurement = common;
      read_specialization(record, measurement);
      results.add(record.line, std::move(measurement));
    });
  }
  results.end_table();
  return true;
}

}  // namespace ks::benchmarks
