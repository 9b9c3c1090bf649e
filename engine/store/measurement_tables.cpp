#include "engine/store/measurement_tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/model/dispatch.h"
#include "engine/store/metric_columns.h"
#include "engine/store/schema.h"
#include "engine/store/unknown_values.h"

namespace ks::store {
namespace {

/// These have columns of their own in `results`, in this order.
constexpr std::array column_metrics{&item_rate_metric, &bandwidth_metric, &flop_rate_metric,
                                    &utilization_metric};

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

Measurement read_result(RowReader& row, std::int64_t version) {
  Measurement result;
  result.benchmark = row.text();
  result.device = row.text();
  result.backend = parse_backend(row.text());
  const std::string_view side = row.text();
  result.outcome = row.named(parse_outcome, "outcome");
  result.note = row.text();
  if (const auto verified = row.optional_integer()) result.verified = *verified != 0;
  result.time_s = row.optional_real();
  result.noise = row.optional_real();
  result.sample_count = row.optional_integer();
  for (const Metric* metric : column_metrics) result.metrics.set(*metric, row.optional_real());
  result.reported = row.text();
  result.code_digest = row.text();
  result.samples_s = read_time_list(row);
  result.rounds_s = read_time_list(row);
  if (version == 1) {
    if (!side.empty() && side != ref_label.text && side != cmp_label.text) row.refuse("has an unknown side");
    result.build.text = side;
    return result;
  }
  result.build.text = row.text();
  result.kind = row.named(parse_row_kind, "kind");
  result.stand_in = row.text();
  result.is_unchanged = row.integer() != 0;
  result.stage = static_cast<StageId>(row.index(UINT32_MAX, "stage"));
  return result;
}

void write_result(RowWriter& rows, std::size_t id, const Measurement& m, Side side) {
  rows.insert(tables::results, id, m.benchmark, unless_empty(m.device), unless_empty(backend_name(m.backend)),
              unless_empty(to_string(side)), to_string(m.outcome), unless_empty(m.note), m.verified,
              if_finite(m.time_s), if_finite(m.noise), m.sample_count, if_finite(m[item_rate_metric]),
              if_finite(m[bandwidth_metric]), if_finite(m[flop_rate_metric]),
              if_finite(m[utilization_metric]), unless_empty(m.reported), unless_empty(m.code_digest),
              unless_empty(format_time_list(m.samples_s)), unless_empty(format_time_list(m.rounds_s)),
              unless_empty(m.build.text), to_string(m.kind), unless_empty(m.stand_in), m.is_unchanged,
              index_of(m.stage) + 1);
}

std::vector<Measurement> read_results(const StoredFile& file) {
  std::vector<Measurement> results;
  for (RowReader row(file, tables::results); row.next_numbered();)
    results.push_back(read_result(row, file.version()));
  return results;
}

}  // namespace

void write_measurements(RowWriter& rows, std::span<const Measurement> measurements,
                        std::span<const MeasurementId> ids, const Dataset& whole) {
  const std::size_t first_new_id = rows.next_id(tables::results);
  for (std::size_t i = 0; i < measurements.size(); ++i) {
    const Measurement& measurement = measurements[i];
    const std::size_t id = index_of(ids[i]) + 1;
    require_storable(rows.database(), measurement);
    if (id < first_new_id) {
      rows.erase(tables::results, "id = ?", id);
      for (const Table* table : {&tables::axes, &tables::result_metrics})
        rows.erase(*table, "measurement_id = ?", id);
    }
    write_result(rows, id, measurement, whole.side_of(measurement.build));
    int position = 0;
    for (const AxisValue& axis : measurement.axes)
      rows.insert(tables::axes, id, position++, axis.name, axis.value);
    Metrics others = measurement.metrics;
    for (const Metric* metric : column_metrics) others.set(*metric, std::nullopt);
    write_metrics(rows, tables::result_metrics, others, id);
  }
}

void rewrite_sides(RowWriter& rows, const Dataset& whole) {
  const std::vector<Measurement> results = read_results(StoredFile(rows.database()));
  rows.erase(tables::results, "1");
  for (std::size_t i = 0; i < results.size(); ++i)
    write_result(rows, i + 1, results[i], whole.side_of(results[i].build));
}

std::size_t count_measurements(const sqlite::Database& database) {
  return static_cast<std::size_t>(database.integer("SELECT max(id) FROM results"));
}

std::vector<Measurement> read_measurements(const StoredFile& file) {
  std::vector<Measurement> measurements = read_results(file);
  for (RowReader row(file, tables::result_metrics); row.next();)
    read_metric_value(row, measurements[row.index(measurements.size(), "measurement")].metrics);
  for (RowReader row(file, tables::axes); row.next();) {
    Axes& axes = measurements[row.index(measurements.size(), "measurement")].axes;
    row.skip();
    if (axes.size() == most_axes) row.refuse(fmt::format("is past the limit of {} axes", most_axes));
    const std::string_view name = row.text();
    axes.set(name, std::string(row.text()));
  }
  return measurements;
}

}  // namespace ks::store
