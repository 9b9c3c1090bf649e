#include "engine/analysis/impact/correctness.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/selection/facets.h"
#include "engine/analysis/selection/size_axis.h"
#include "engine/analysis/tables/cells.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace ks {
namespace {

void tally_check(const Measurement& measurement, MeasurementId id, CorrectnessCell& cell) {
  constexpr std::size_t max_reasons = 3;
  const Check check = check_of(measurement);
  CorrectnessCell::Tally& tally = cell.tallies[check];
  tally.origins.push_back({id});
  if (check == Check::passed) {
    cell.largest_verified_size =
        std::max(cell.largest_verified_size, parse_integer(size_of(measurement.axes).value_or("")));
  } else if (check != Check::not_checked && tally.reasons.size() < max_reasons) {
    std::string reason = first_line_of(measurement.note);
    if (!reason.empty() && std::ranges::count(tally.reasons, reason) == 0)
      tally.reasons.push_back(std::move(reason));
  }
}

}  // namespace

Check check_of(const Measurement& measurement) {
  switch (measurement.outcome) {
    case Outcome::wrong: return Check::wrong;
    case Outcome::does_not_fit: return Check::does_not_fit;
    case Outcome::refused: return Check::refused;
    case Outcome::converted: return Check::converted;
    case Outcome::skipped: return Check::skipped;
    case Outcome::not_compiled: return Check::not_compiled;
    case Outcome::crashed: return Check::crashed;
    case Outcome::measured: break;
  }
  if (!measurement.verified) return Check::not_checked;
  return *measurement.verified ? Check::passed : Check::wrong;
}

std::string_view to_words(Check check) {
  switch (check) {
    case Check::wrong: return "wrong";
    case Check::crashed: return "crashed";
    case Check::not_compiled: return "did not compile";
    case Check::passed: return "passed";
    case Check::not_checked: return "not checked";
    case Check::refused: return "refused by the library";
    case Check::converted: return "converted by the library";
    case Check::does_not_fit: return "does not fit the type";
    case Check::skipped: break;
  }
  return "skipped";
}

std::string explain_missing_time(const Measurement& measurement) {
  const Check check = check_of(measurement);
  if (check == Check::passed || check == Check::not_checked) return "no usable time";
  const std::string reason = first_line_of(measurement.note);
  return fmt::format("{}{}{}", to_words(check), reason.empty() ? "" : ": ", reason);
}

std::size_t CorrectnessCell::count(Check check) const {
  const auto found = tallies.find(check);
  return found == tallies.end() ? 0 : found->second.origins.size();
}

std::string CorrectnessCell::summary() const {
  std::vector<std::string> parts;
  for (const auto& [check, tally] : tallies) {
    const std::size_t count = tally.origins.size();
    std::string part(check == Check::does_not_fit && count > 1 && tallies.size() > 1 ? "do not fit the type"
                                                                                     : to_words(check));
    if (tallies.size() > 1 || check <= Check::passed) part = fmt::format("{} {}", format_count(count), part);
    if (check == Check::passed && largest_verified_size) {
      part += ", up to " + display_size(std::to_string(*largest_verified_size));
    }
    parts.push_back(std::move(part));
  }
  return parts.empty() ? "not run" : join(parts, "; ");
}

std::size_t Correctness::count(Check check) const {
  std::size_t total = 0;
  for (const CorrectnessRow& row : rows) {
    for (const CorrectnessCell& cell : row.cells) total += cell.count(check);
  }
  return total;
}

bool Correctness::says_anything() const {
  const auto says = [](const CorrectnessCell& cell) {
    return cell.tallies.size() > (cell.tallies.contains(Check::not_checked) ? 1U : 0U);
  };
  return std::ranges::any_of(rows,
                             [&](const CorrectnessRow& row) { return std::ranges::any_of(row.cells, says); });
}

Correctness analyse_correctness(const Dataset& data, std::string_view axis, const Filter& filter) {
  MeasurementRefs shown;
  for (const Measurement& measurement : data.measurements) {
    if (facet_value(measurement, axis) && filter.matches(measurement)) shown.push_back(&measurement);
  }
  Correctness correctness{std::string(axis)};
  std::map<std::string_view, std::size_t> columns;
  for (const Measurement* measurement : shown) columns[facet_value(*measurement, axis).value_or("")];
  for (const auto& column : columns) correctness.values.emplace_back(column.first);
  std::ranges::sort(correctness.values, axis_value_less);
  for (std::size_t i = 0; i < correctness.values.size(); ++i) columns[correctness.values[i]] = i;

  std::map<std::string_view, std::size_t> rows;
  for (const Measurement* measurement : shown) {
    const auto [row, is_new] = rows.try_emplace(measurement->benchmark, rows.size());
    if (is_new)
      correctness.rows.push_back({measurement->benchmark, std::vector<CorrectnessCell>(columns.size())});
    const std::size_t column = columns[facet_value(*measurement, axis).value_or("")];
    const auto id = static_cast<MeasurementId>(measurement - data.measurements.data());
    tally_check(*measurement, id, correctness.rows[row->second].cells[column]);
  }
  // The same order as the impact chart's rows.
  if (!shown.empty() && shown.front()->backend)
    std::ranges::sort(correctness.rows, {}, &CorrectnessRow::benchmark);
  return correctness;
}

LinkedTable correctness_table(const Correctness& correctness) {
  LinkedTable result{{std::string(correctness_title), {{"Benchmark"}}}};
  for (const std::string& value : correctness.values) result.table.columns.push_back({display_size(value)});
  for (const CorrectnessRow& row : correctness.rows) {
    std::vector<Cell> cells{row.benchmark};
    std::vector<Origin> origins;
    for (const CorrectnessCell& cell : row.cells) {
      cells.emplace_back(cell.summary());
      for (const auto& [check, tally] : cell.tallies) {
        origins.insert(origins.end(), tally.origins.begin(), tally.origins.end());
      }
    }
    result.add_row(std::move(cells), std::move(origins));
  }
  return result;
}

LinkedTable reasons_table(const Correctness& correctness) {
  LinkedTable result{
      {"Not measured", {{"Benchmark"}, {correctness.axis}, {"Outcome"}, {"Count"}, {"Reason"}}}};
  for (const CorrectnessRow& row : correctness.rows) {
    for (std::size_t column = 0; column < row.cells.size(); ++column) {
      for (const auto& [check, tally] : row.cells[column].tallies) {
        if (check == Check::passed || check == Check::not_checked) continue;
        result.add_row({row.benchmark, display_size(correctness.values[column]), std::string(to_words(check)),
                        count_cell(tally.origins.size()), join(tally.reasons, "; ")},
                       tally.origins);
      }
    }
  }
  return result;
}

}  // namespace ks
