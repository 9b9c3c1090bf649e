#include "app/models/result_index.h"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <utility>

#include "engine/base/error.h"

namespace ks {
namespace {

/// Comparing axis values means parsing them, so each distinct text is ranked once.
std::unordered_map<std::string_view, double> rank_column_words(const ResultIndex& index,
                                                               const ResultColumn& column) {
  std::unordered_map<std::string_view, double> ranks;
  std::vector<std::string_view> distinct;
  for (const MeasurementId id : index.rows) {
    const std::string_view words = column.words(index.data->measurements[index_of(id)]);
    if (!words.empty() && ranks.try_emplace(words).second) distinct.push_back(words);
  }
  std::ranges::sort(distinct, axis_value_less);
  for (std::size_t i = 0; i < distinct.size(); ++i) ranks[distinct[i]] = static_cast<double>(i);
  return ranks;
}

void sort_result_rows(ResultIndex& index, const ResultColumn& column, bool is_descending) {
  std::unordered_map<std::string_view, double> ranks;
  if (column.words) ranks = rank_column_words(index, column);
  const auto value_of = [&](const Measurement& measurement) -> std::optional<double> {
    if (column.number) return column.number(measurement);
    const auto rank = ranks.find(column.words(measurement));
    return rank == ranks.end() ? std::nullopt : std::optional(rank->second);
  };

  std::vector<std::pair<double, MeasurementId>> keyed;
  keyed.reserve(index.rows.size());
  for (const MeasurementId id : index.rows) {
    const auto value = value_of(index.data->measurements[index_of(id)]);
    keyed.emplace_back(value ? *value * (is_descending ? -1 : 1) : std::numeric_limits<double>::infinity(),
                       id);
  }
  std::ranges::sort(keyed);
  for (std::size_t i = 0; i < keyed.size(); ++i) index.rows[i] = keyed[i].second;
}

}  // namespace

std::vector<bool> ResultIndex::rows_among(const std::vector<MeasurementId>& measurements) const {
  std::vector<bool> is_among(measurements.empty() ? 0 : rows.size());
  for (const MeasurementId id : measurements) {
    const int row = index_of(id) < row_of.size() ? row_of[index_of(id)] : filtered_out;
    if (row != filtered_out) is_among[row] = true;
  }
  return is_among;
}

ResultIndex index_results(std::shared_ptr<const Dataset> data, const Filter& filter, const ResultOrder& order,
                          const std::stop_token& stop) {
  ResultIndex index{.data = std::move(data)};
  const auto& measurements = index.data->measurements;
  index.columns = result_columns(measurements);
  for (std::size_t i = 0; i < measurements.size(); ++i) {
    if (stop.stop_requested()) throw Cancelled();
    if (filter.matches(measurements[i])) index.rows.push_back(static_cast<MeasurementId>(i));
  }
  const auto column = std::ranges::find(index.columns, order.column, &ResultColumn::key);
  if (column != index.columns.end()) sort_result_rows(index, *column, order.is_descending);

  index.row_of.assign(measurements.size(), ResultIndex::filtered_out);
  for (std::size_t row = 0; row < index.rows.size(); ++row) {
    index.row_of[index_of(index.rows[row])] = static_cast<int>(row);
  }
  return index;
}

}  // namespace ks
