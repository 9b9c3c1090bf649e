// The columns name, unit, source and value, in which several tables hold named metrics.
#pragma once

#include <cmath>

#include "engine/model/metric.h"
#include "engine/store/row_reader.h"
#include "engine/store/row_writer.h"

namespace ks::store {

/// `keys` fill the columns before the four. A value that is not finite is unknown, and so left out.
template <class... Keys>
void write_metrics(RowWriter& rows, const Table& table, const Metrics& metrics, const Keys&... keys) {
  for (const auto& [metric, value] : metrics) {
    if (std::isfinite(value))
      rows.insert(table, keys..., metric->name, metric->unit, to_string(metric->source), value);
  }
}

/// Takes the name, unit and source.
inline const Metric& read_metric(RowReader& row) {
  const std::string_view name = row.text();
  const std::string_view unit = row.text();
  return metric_named(name, unit, row.named(parse_metric_source, "source"));
}

inline void read_metric_value(RowReader& row, Metrics& into) {
  const Metric& metric = read_metric(row);
  into.set(metric, row.optional_real());
}

}  // namespace ks::store
