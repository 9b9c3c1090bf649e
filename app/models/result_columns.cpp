#include "app/models/result_columns.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "engine/analysis/throughput/chart_metrics.h"
#include "engine/base/units.h"
#include "engine/model/dispatch.h"
#include "engine/model/facet_names.h"

namespace ks {
namespace {

std::string_view outcome_words(const Measurement& measurement) {
  switch (measurement.outcome) {
    case Outcome::wrong: return "wrong result";
    case Outcome::does_not_fit: return "does not fit";
    case Outcome::not_compiled: return "not compiled";
    default: return to_string(measurement.outcome);
  }
}

std::string_view verified_words(const Measurement& measurement) {
  if (!measurement.verified) return "";
  return *measurement.verified ? "yes" : "NO";
}

std::optional<double> sample_count_of(const Measurement& measurement) {
  if (!measurement.sample_count) return std::nullopt;
  return static_cast<double>(*measurement.sample_count);
}

ResultColumn words_column(std::string name, decltype(ResultColumn::words) words,
                          ResultColumn::Role role = ResultColumn::Role::plain) {
  return {.heading = {std::move(name), ""}, .role = role, .words = std::move(words)};
}

ResultColumn number_column(Column heading, decltype(ResultColumn::number) number,
                           decltype(ResultColumn::format) format) {
  return {.heading = std::move(heading), .number = std::move(number), .format = std::move(format)};
}

ResultColumn metric_column(std::string name, const Metric& metric) {
  return number_column(
      {std::move(name), std::string(metric.unit)}, [&metric](const Measurement& m) { return m[metric]; },
      [&metric](double value) { return format_metric(metric, value); });
}

void add_axis_columns(std::span<const Measurement> measurements, std::vector<ResultColumn>& columns) {
  std::unordered_set<std::string_view> seen;
  for (const Measurement& measurement : measurements) {
    for (const AxisValue& axis : measurement.axes) {
      if (!seen.insert(axis.name).second) continue;
      const auto value = [name = axis.name](const Measurement& m) { return m.axes.find(name).value_or(""); };
      columns.push_back(words_column(axis.name, value, ResultColumn::Role::axis));
    }
  }
}

void add_figure_columns(std::vector<ResultColumn>& columns) {
  const auto percent = [](double fraction) { return format_percent(fraction); };
  const auto count = [](double samples) { return format_count(static_cast<std::uint64_t>(samples)); };
  columns.push_back(number_column({"Noise", "fraction"}, &Measurement::noise, percent));
  columns.push_back(number_column({"Samples", ""}, sample_count_of, count));
  columns.push_back(metric_column("Bandwidth", bandwidth_metric));
  columns.push_back(metric_column("Utilization", utilization_metric));
  columns.push_back(metric_column("Items", item_rate_metric));
  columns.push_back(metric_column("Arithmetic", flop_rate_metric));
}

}  // namespace

Cell ResultColumn::cell(const Measurement& measurement) const {
  if (number) {
    const auto value = number(measurement);
    return value ? Cell(*value, format(*value)) : Cell();
  }
  const std::string_view text = words(measurement);
  return role == Role::axis ? display_axis_value(text) : std::string(text);
}

std::string ResultColumn::key() const {
  return (role == Role::axis ? "axis:" : ":") + heading.name;
}

std::vector<ResultColumn> result_columns(std::span<const Measurement> measurements) {
  const auto any = [&](const auto& test) { return std::ranges::any_of(measurements, test); };
  std::vector<ResultColumn> columns;
  columns.push_back(words_column("Benchmark", &Measurement::benchmark));
  if (any([&](const Measurement& m) { return m.device != measurements.front().device; })) {
    columns.push_back(words_column("Device", &Measurement::device));
  }
  const bool has_named_builds = any(
      [](const Measurement& m) { return !m.build.empty() && m.build != ref_label && m.build != cmp_label; });
  columns.push_back(words_column(std::string(has_named_builds ? build_facet : side_facet),
                                 [](const Measurement& m) { return std::string_view(m.build.text); }));
  // The reason is long, and comes last. The mark must be in sight beside the time.
  columns.push_back(words_column(
      "Call", [](const Measurement& m) { return std::string_view(m.stand_in.empty() ? "" : "stand-in"); }));
  const auto first_axis = std::ssize(columns);
  add_axis_columns(measurements, columns);
  // The axes of a whole study would push the time out of sight.
  constexpr int most_axes_before_time = 4;
  columns.insert(
      std::ssize(columns) - first_axis > most_axes_before_time ? columns.begin() + first_axis : columns.end(),
      number_column({"Time", "s"}, &Measurement::time_s, format_seconds));
  add_figure_columns(columns);
  columns.push_back(words_column("Verified", verified_words, ResultColumn::Role::status));
  if (any([](const Measurement& m) { return m.backend || m.outcome != Outcome::measured; })) {
    columns.push_back(words_column("Outcome", outcome_words, ResultColumn::Role::status));
  }
  columns.push_back(words_column("Reported", &Measurement::reported));
  columns.push_back(words_column("Reason", &Measurement::note));
  columns.push_back(words_column("Why a stand-in", &Measurement::stand_in));

  std::erase_if(columns, [&](const ResultColumn& column) {
    if (column.role == ResultColumn::Role::axis) return false;
    return !any([&](const Measurement& m) {
      return column.number ? column.number(m).has_value() : !column.words(m).empty();
    });
  });
  return columns;
}

Table result_table(std::span<const Measurement> measurements, std::span<const ResultColumn> columns,
                   std::span<const MeasurementId> rows) {
  Table table{.title = "Results"};
  for (const ResultColumn& column : columns) table.columns.push_back(column.heading);
  table.rows.reserve(rows.size());
  for (const MeasurementId id : rows) {
    auto& cells = table.rows.emplace_back();
    cells.reserve(columns.size());
    for (const ResultColumn& column : columns) cells.push_back(column.cell(measurements[index_of(id)]));
  }
  return table;
}

}  // namespace ks
