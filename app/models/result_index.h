// Which measurements the results table shows, and in what order. Built off the GUI thread.
#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "app/models/result_columns.h"
#include "engine/model/dataset.h"
#include "engine/model/filter.h"

namespace ks {

struct ResultOrder {
  /// A ResultColumn::key(). Where no column has it, rows keep their order of arrival.
  std::string column;
  bool is_descending = false;
};

struct ResultIndex {
  static constexpr int filtered_out = -1;

  std::shared_ptr<const Dataset> data;
  std::vector<ResultColumn> columns;
  std::vector<MeasurementId> rows;
  /// For each measurement, its position in `rows`.
  std::vector<int> row_of;

  /// For each row, whether it is one of these. Empty if there are none.
  std::vector<bool> rows_among(const std::vector<MeasurementId>& measurements) const;
};

/// The sort is stable, and empty cells come last in both directions. Throws Cancelled.
ResultIndex index_results(std::shared_ptr<const Dataset> data, const Filter& filter, const ResultOrder& order,
                          const std::stop_token& stop = {});

}  // namespace ks
