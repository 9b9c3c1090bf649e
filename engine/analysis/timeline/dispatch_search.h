// Finding dispatches by text or by measurement, and stepping through what was found.
#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "engine/analysis/selection/dispatch_filter.h"
#include "engine/analysis/timeline/track.h"
#include "engine/analysis/timeline/viewport.h"

namespace ks {

/// Rows in order of begin, and of position where they begin together.
class FoundRows {
 public:
  FoundRows() = default;
  /// The rows that pass the filter. Throws Cancelled.
  static FoundRows matching(const Dataset& data, const Filter& filter, const std::stop_token& stop = {});
  static FoundRows of_measurements(const Dataset& data, std::span<const MeasurementId> measurements,
                                   const std::stop_token& stop = {});

  std::size_t size() const { return rows_.size(); }
  bool empty() const { return rows_.empty(); }
  RowIndex operator[](std::size_t i) const { return rows_[i]; }
  TimeSpan extent() const { return extent_; }

  /// How many come before `row`, which need not be among them.
  std::size_t count_before_row(const DispatchTable& table, std::size_t row) const;
  std::size_t count_before_time(const DispatchTable& table, Nanoseconds time) const;
  /// The columns in which at least one begins.
  std::vector<int> columns(const DispatchTable& table, const Viewport& viewport, int column_count) const;

 private:
  template <class Test>
  FoundRows(const DispatchTable& table, const std::stop_token& stop, Test is_wanted);

  std::vector<RowIndex> rows_;
  TimeSpan extent_;
};

}  // namespace ks
