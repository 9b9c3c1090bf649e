#include "engine/analysis/timeline/dispatch_search.h"

#include <algorithm>

#include "engine/base/error.h"

namespace ks {

template <class Test>
FoundRows::FoundRows(const DispatchTable& table, const std::stop_token& stop, Test is_wanted) {
  RowIndex position = 0;
  table.for_each([&](const Dispatch& row) {
    if (position % DispatchTable::block_size == 0 && stop.stop_requested()) throw Cancelled();
    if (is_wanted(row)) {
      extent_ = rows_.empty() ? TimeSpan{row.begin, row.end} : extent_.joined({row.begin, row.end});
      rows_.push_back(position);
    }
    ++position;
  });
  const auto begin_of = [&](RowIndex row) { return table[row].begin; };
  if (!std::ranges::is_sorted(rows_, {}, begin_of)) std::ranges::stable_sort(rows_, {}, begin_of);
}

FoundRows FoundRows::matching(const Dataset& data, const Filter& filter, const std::stop_token& stop) {
  const DispatchFilter test(filter, data);
  return {data.dispatches, stop, [&](const Dispatch& row) { return test.passes(row); }};
}

FoundRows FoundRows::of_measurements(const Dataset& data, std::span<const MeasurementId> measurements,
                                     const std::stop_token& stop) {
  std::vector<bool> is_wanted(data.measurements.size());
  for (const MeasurementId id : measurements) {
    if (index_of(id) < is_wanted.size()) is_wanted[index_of(id)] = true;
  }
  return {data.dispatches, stop, [&](const Dispatch& row) {
            return row.measurement != MeasurementId::none && is_wanted[index_of(row.measurement)];
          }};
}

std::size_t FoundRows::count_before_row(const DispatchTable& table, std::size_t row) const {
  const auto is_before = [&](std::size_t other) {
    return std::pair(table[other].begin, other) < std::pair(table[row].begin, row);
  };
  return std::ranges::partition_point(rows_, is_before) - rows_.begin();
}

std::size_t FoundRows::count_before_time(const DispatchTable& table, Nanoseconds time) const {
  return std::ranges::partition_point(rows_, [&](RowIndex row) { return table[row].begin < time; }) -
         rows_.begin();
}

std::vector<int> FoundRows::columns(const DispatchTable& table, const Viewport& viewport,
                                    int column_count) const {
  const auto x_of = [&](RowIndex row) { return viewport.fraction_at(table[row].begin) * column_count; };
  std::vector<int> found;
  auto next = rows_.begin();
  for (int column = 0;; ++column) {
    next = std::partition_point(next, rows_.end(), [&](RowIndex row) { return x_of(row) < column; });
    if (next == rows_.end() || x_of(*next) >= column_count) return found;
    column = static_cast<int>(x_of(*next));
    found.push_back(column);
  }
}

}  // namespace ks
