#include "engine/store/measurement_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/model/dispatch.h"
#include "engine/store/row_reader.h"
#include "engine/store/schema.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

constexpr std::string_view result_columns =
    "id, benchmark, device, backend, side, outcome, note, verified, time_s, noise, sample_count, "
    "items_per_s, bytes_per_s, flops_per_s, bw_util, reported, code_digest, samples_s, rounds_s";

/// A JSON array, with the fewest digits that give each number back exactly.
std::string format_time_list(const std::vector<double>& times) {
  return times.empty() ? "" : fmt::format("[{}]", fmt::join(times, ","));
}

std::vector<double> read_time_list(RowReader& row) {
  const std::string_view text = trim(row.text());
  std::vector<double> times;
  if (text.empty() || text == "[]") return times;
  if (!text.starts_with('[') || !text.ends_with(']')) row.refuse("has a list of times that is not an array");
  for (const auto item : split(text.substr(1, text.size() - 2), ',')) {
    const auto time = parse_real(trim(item));
    if (!time) row.refuse("has a time that is not a finite number");
    times.push_back(*time);
  }
  return times;
}

void require_storable(const sqlite::Database& database, const Measurement& measurement) {
  const auto is_finite = [](double time) { return std::isfinite(time); };
  const bool fits = measurement.axes.size() <= most_axes;
  if (fits && std::ranges::all_of(measurement.samples_s, is_finite) &&
      std::ranges::all_of(measurement.rounds_s, is_finite)) {
    return;
  }
  throw Error(
      ErrorKind::bad_input,
      fmt::format("cannot write {}: {} has {}", database.name(), measurement.benchmark,
                  fits ? "a sample that is not finite" : fmt::format("more than {} axes", most_axes)));
}

Measurement read_result(RowReader& row) {
  Measurement result;
  result.benchmark = row.text();
  result.device = row.text();
  result.backend = parse_backend(row.text());
  result.build.text = row.text();
  const auto outcome = parse_outcome(row.text());
  if (!outcome) row.refuse("has an unknown outcome");
  result.outcome = *outcome;
  result.note = row.text();
  if (const auto verified = row.optional_integer()) result.verified = *verified != 0;
  result.time_s = row.optional_real();
  result.noise = row.optional_real();
  result.sample_count = row.optional_integer();
  result.metrics.set(item_rate_metric, row.optional_real());
  result.metrics.set(bandwidth_metric, row.optional_real());
  result.metrics.set(flop_rate_metric, row.optional_real());
  result.metrics.set(utilization_metric, row.optional_real());
  result.reported = row.text();
  result.code_digest = row.text();
  result.samples_s = read_time_list(row);
  result.rounds_s = read_time_list(row);
  return result;
}

}  // namespace

void write_measurements(sqlite::Database& database, std::span<const Measurement> measurements,
                        std::span<const MeasurementId> ids) {
  if (measurements.empty()) return;
  auto put_result = database.prepare(fmt::format(
      "REPLACE INTO results ({}) VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)", result_columns));
  auto drop_axes = database.prepare("DELETE FROM axes WHERE measurement_id = ?");
  auto put_axis =
      database.prepare("INSERT INTO axes (measurement_id, position, name, value) VALUES (?,?,?,?)");
  for (std::size_t i = 0; i < measurements.size(); ++i) {
    const Measurement& m = measurements[i];
    const std::size_t id = index_of(ids[i]) + 1;
    require_storable(database, m);
    put_result.run(id, m.benchmark, unless_empty(m.device), unless_empty(backend_name(m.backend)),
                   unless_empty(m.build.text), to_string(m.outcome), unless_empty(m.note), m.verified,
                   if_finite(m.time_s), if_finite(m.noise), m.sample_count, if_finite(m[item_rate_metric]),
                   if_finite(m[bandwidth_metric]), if_finite(m[flop_rate_metric]),
                   if_finite(m[utilization_metric]), unless_empty(m.reported), unless_empty(m.code_digest),
                   unless_empty(format_time_list(m.samples_s)), unless_empty(format_time_list(m.rounds_s)));
    drop_axes.run(id);
    int position = 0;
    for (const AxisValue& axis : m.axes) put_axis.run(id, position++, axis.name, axis.value);
  }
}

std::size_t count_measurements(const sqlite::Database& database) {
  return static_cast<std::size_t>(database.integer("SELECT max(id) FROM results"));
}

std::vector<Measurement> read_measurements(const sqlite::Database& database) {
  std::vector<Measurement> measurements;
  for (RowReader row(database, "results", result_columns); row.next_numbered();) {
    measurements.push_back(read_result(row));
  }
  for (RowReader row(database, "axes", "measurement_id, name, value", "measurement_id, position");
       row.next();) {
    const auto index = static_cast<std::size_t>(row.integer()) - 1;
    if (index >= measurements.size()) row.refuse("belongs to no measurement");
    Axes& axes = measurements[index].axes;
    if (axes.size() == most_axes) row.refuse(fmt::format("is past the limit of {} axes", most_axes));
    const std::string_view name = row.text();
    axes.set(name, std::string(row.text()));
  }
  return measurements;
}

}  // namespace ks::store
