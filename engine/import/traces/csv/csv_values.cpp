#include "engine/import/traces/csv/csv_values.h"

#include <fmt/format.h>

#include <cmath>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/text/numbers.h"

namespace ks {
namespace {

constexpr std::array csv_time_fields{CsvField::begin, CsvField::end, CsvField::duration, CsvField::queued};

/// nvprof's KB is 1024 bytes, and Nsight's is 1000.
double bytes_per_unit(std::string_view unit, bool binary) {
  const std::string lower = to_lower(unit);
  const std::size_t prefix =
      lower.size() < 2 ? std::string_view::npos : std::string_view("kmg").find(lower.front());
  if (prefix == std::string_view::npos) return 1;
  return std::pow(binary || lower[1] == 'i' ? 1024 : 1000, prefix + 1);
}

/// The digits of a whole number written in groups of three: "1,234", "1.234.567" or "1 234".
std::optional<std::string> without_digit_groups(std::string_view text) {
  std::string digits;
  std::size_t group = 0;
  for (std::size_t i = 0; i < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789", i), text.size());
    if (group++ == 0 ? end == i || end - i > 3 || text[i] == '0' : end - i != 3) return std::nullopt;
    digits += text.substr(i, end - i);
    if (end == text.size()) return group > 1 ? std::optional(digits) : std::nullopt;
    i = end;
    for (const std::string_view mark : {",", ".", " ", "'", "\u00a0", "\u202f"}) {
      if (text.substr(end).starts_with(mark)) i = end + mark.size();
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> settle_time_units(CsvLayout& layout, std::optional<double> unit_s,
                                             WarningLog& log) {
  for (const CsvField field : csv_time_fields) {
    if (!layout.has(field)) continue;
    CsvColumn& column = layout.columns[static_cast<std::size_t>(field)];
    // `rocpd convert` adds a bare Duration to timestamps that have a unit.
    if (column.unit.empty() && field == CsvField::duration && layout.has(CsvField::end))
      column.unit = layout[CsvField::end].unit;
    if (column.unit.empty()) {
      column.unit = time_unit_name(unit_s.value_or(layout.is_nvprof() ? 1e-6 : 1e-9));
      if (!unit_s)
        log.note(fmt::format("times have no unit; assuming {} (set it with --time-unit)", column.unit));
    }
    if (!parse_time_unit(column.unit)) {
      return fmt::format("the unit {} of column {} is none of ns, µs, ms and s", quoted_excerpt(column.unit),
                         quoted_excerpt(column.title));
    }
  }
  return std::nullopt;
}

CsvValues::CsvValues(const CsvLayout& layout, const CsvRow& row, WarningLog& log) : row_(row), log_(log) {
  for (std::size_t i = 0; i < field_count; ++i) columns_[i] = layout.columns[i].index;
  for (const CsvField field : csv_time_fields) {
    const double unit_s = parse_time_unit(layout[field].unit).value_or(1e-9);
    scales_[static_cast<std::size_t>(field)].power = static_cast<int>(std::lround(std::log10(unit_s * 1e9)));
  }
  for (const CsvField field : {CsvField::static_shared, CsvField::dynamic_shared, CsvField::bytes}) {
    scales_[static_cast<std::size_t>(field)].bytes = bytes_per_unit(layout[field].unit, layout.is_nvprof());
  }
}

std::optional<ScaledNumber> CsvValues::spelled_time(std::string_view cell, CsvField field) const {
  const int power = scales_[static_cast<std::size_t>(field)].power;
  cell = trim(cell);
  if (const auto digits = power == 0 ? without_digit_groups(cell) : std::nullopt) {
    // No profiler prints fractions of a nanosecond.
    log_.note("nanoseconds such as 1,234 or 1.234 are read as whole numbers with digit groups");
    return parse_scaled(*digits, 0);
  }
  if (const auto plain = parse_scaled(cell, power)) return plain;
  if (has_ambiguous_comma(cell)) log_.note("the comma in times such as 1,234 is read as a decimal comma");
  return parse_scaled(with_decimal_point(cell), power);
}

std::optional<std::uint64_t> CsvValues::spelled_count(std::string_view cell, CsvField field) const {
  const double bytes = scales_[static_cast<std::size_t>(field)].bytes;
  if (const auto digits = bytes == 1 ? without_digit_groups(cell) : std::nullopt)
    return parse_digits(*digits);
  const auto number = parse_decimal(trim(cell));
  if (!number || *number < 0 || *number * bytes > 1e18) return std::nullopt;
  return static_cast<std::uint64_t>(std::llround(*number * bytes));
}

}  // namespace ks
