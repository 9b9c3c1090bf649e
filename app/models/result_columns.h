// The columns of the results table: which ones a dataset needs, and what each shows.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/table.h"
#include "engine/model/measurement.h"

namespace ks {

/// A column has either `words`, or `number` and `format`.
struct ResultColumn {
  enum class Role { plain, axis, status };

  Column heading;
  Role role = Role::plain;
  std::function<std::string_view(const Measurement&)> words;
  std::function<std::optional<double>(const Measurement&)> number;
  std::function<std::string(double)> format;

  Cell cell(const Measurement& measurement) const;
  /// Tells an axis from a fixed column of the same name.
  std::string key() const;
};

/// Leaves out the columns that would be empty throughout, and the device where there is only one.
std::vector<ResultColumn> result_columns(std::span<const Measurement> measurements);

Table result_table(std::span<const Measurement> measurements, std::span<const ResultColumn> columns,
                   std::span<const MeasurementId> rows);

}  // namespace ks
