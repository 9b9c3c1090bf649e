// Reads the cells of a row as times, counts and sizes, in the units of their columns.
#pragma once

#include <array>
#include <optional>
#include <string>

#include "engine/import/text/characters.h"
#include "engine/import/traces/csv/csv_layout.h"
#include "engine/import/traces/csv/csv_row.h"
#include "engine/import/traces/exact_number.h"
#include "engine/import/warning_log.h"

namespace ks {

/// Gives each time column that has no unit the user's, or an assumed one with a warning. Returns the
/// complaint if a column has a unit that is not one of time.
std::optional<std::string> settle_time_units(CsvLayout& layout, std::optional<double> unit_s,
                                             WarningLog& log);

class CsvValues {
 public:
  /// The layout's time units must be settled. Notes on how numbers were understood go to `log`.
  CsvValues(const CsvLayout& layout, const CsvRow& row, WarningLog& log);

  /// Empty where the table has no such column, or the cell stands for nothing.
  [[gnu::always_inline]] std::string_view text(CsvField field) const {
    const std::size_t column = columns_[static_cast<std::size_t>(field)];
    if (column >= row_.size()) return {};
    const std::string_view cell = row_[column];
    return !cell.empty() && !is_digit(cell.front()) && (cell == "None" || cell == "-") ? std::string_view()
                                                                                       : cell;
  }

  [[gnu::always_inline]] std::optional<ScaledNumber> time(CsvField field) const {
    const std::string_view cell = text(field);
    if (scales_[static_cast<std::size_t>(field)].power == 0) {
      const auto digits = parse_digits(cell);
      if (digits && *digits <= std::uint64_t{max_time})
        return ScaledNumber{static_cast<Nanoseconds>(*digits)};
    }
    return cell.empty() ? std::nullopt : spelled_time(cell, field);
  }

  /// A whole number, or a size in bytes.
  [[gnu::always_inline]] std::optional<std::uint64_t> count(CsvField field) const {
    const std::string_view cell = text(field);
    if (cell.empty()) return std::nullopt;
    const auto digits =
        scales_[static_cast<std::size_t>(field)].bytes == 1 ? parse_digits(cell) : std::nullopt;
    if (digits) return *digits;
    return spelled_count(cell, field);
  }

 private:
  struct Scale {
    int power = 0;     ///< Of ten, to nanoseconds.
    double bytes = 1;  ///< Per unit.
  };
  static constexpr auto field_count = static_cast<std::size_t>(CsvField::count_);

  std::optional<ScaledNumber> spelled_time(std::string_view cell, CsvField field) const;
  std::optional<std::uint64_t> spelled_count(std::string_view cell, CsvField field) const;

  const CsvRow& row_;
  WarningLog& log_;
  std::array<std::size_t, field_count> columns_{};
  std::array<Scale, field_count> scales_{};
};

}  // namespace ks
