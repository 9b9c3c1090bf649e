// Results that remember what they came from, so that a click can select it in every view.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/base/table.h"
#include "engine/model/measurement.h"

namespace ks {

struct Origin {
  MeasurementId measurement = MeasurementId::none;
  std::optional<std::size_t> dispatch;  ///< A row of the dispatch table, for a result read from a trace.
};

struct LinkedTable {
  Table table;
  std::vector<std::vector<Origin>> origins;  ///< For each row.

  void add_row(std::vector<Cell> cells, std::vector<Origin> row_origins = {}) {
    table.rows.push_back(std::move(cells));
    origins.push_back(std::move(row_origins));
  }
};

}  // namespace ks
