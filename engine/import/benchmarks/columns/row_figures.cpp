#include "engine/import/benchmarks/columns/row_figures.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/base/duration.h"
#include "engine/base/text.h"
#include "engine/import/benchmarks/quantities.h"
#include "engine/model/printed_time.h"

namespace ks::benchmarks {
namespace {

double leading_power_of_ten(double number) {
  return std::pow(10, std::floor(std::log10(std::abs(number))));
}

const Metric& metric_of_rate(ColumnRole role) {
  if (role == ColumnRole::bandwidth) return bandwidth_metric;
  return role == ColumnRole::flop_rate ? flop_rate_metric : item_rate_metric;
}

/// A column such as "Result" may hold another kind of figure in each row.
std::optional<ColumnRole> own_rate_role(std::string_view cell) {
  const auto figure = parse_figure(cell);
  // "2.5G/s" does not say of what.
  const auto unit =
      figure && figure->unit.find('/') > 0 && !is_among(figure->unit, "k/s m/s g/s t/s ki/s mi/s gi/s ti/s")
          ? parse_rate_unit(figure->unit)
          : std::nullopt;
  return unit ? std::optional(unit->role) : std::nullopt;
}

}  // namespace

FigureReader::FigureReader(const TextTable& table, const Tool& tool, const Meanings& meanings,
                           Collector& results)
    : table_(table),
      tool_(tool),
      meanings_(meanings),
      results_(results),
      precisions_(meanings.size()),
      has_units_(meanings.size()) {
  for (std::size_t column = 0; column < meanings.size(); ++column) {
    if (meanings[column].role != ColumnRole::time) continue;
    for (const Row& row : table.rows) {
      const auto figure = parse_figure(row[column]);
      if (figure && !figure->unit.empty()) has_units_[column] = true;
      if (!figure || !figure->unit.empty() || figure->step >= 1 || figure->number == 0) continue;
      Precision& best = precisions_[column];
      best = {std::min(best.step, figure->step),
              std::min(best.relative_step, figure->step / leading_power_of_ten(figure->number))};
    }
  }
}

std::vector<std::size_t> FigureReader::filled(const Row& row, ColumnRole role,
                                              std::string_view series) const {
  std::vector<std::size_t> columns;
  for (std::size_t column = 0; column < meanings_.size(); ++column) {
    const Meaning& meaning = meanings_[column];
    if (meaning.role == role && meaning.series == series && !row[column].empty()) columns.push_back(column);
  }
  std::ranges::stable_sort(columns, {}, [&](std::size_t column) { return meanings_[column].rank; });
  return columns;
}

ColumnIndex FigureReader::find(const Row& row, ColumnRole role, std::string_view series) const {
  const auto columns = filled(row, role, series);
  return columns.empty() ? ColumnIndex() : columns[0];
}

/// Only nvbench has rows that differ in their kind of time. Elsewhere a lesser time stands for no missing
/// one.
ColumnIndex FigureReader::find_time(const Row& row, std::string_view series) const {
  ColumnIndex best;
  for (std::size_t column = 0; column < meanings_.size(); ++column) {
    const Meaning& meaning = meanings_[column];
    if (meaning.role == ColumnRole::time && meaning.series == series &&
        (!best || meaning.rank < meanings_[*best].rank))
      best = column;
  }
  if (!best || tool_.layout != Layout::nvbench || !row[best].empty()) return best;
  if (*best + 1 < meanings_.size() && meanings_[*best + 1].role == ColumnRole::noise &&
      !row[*best + 1].empty())
    return best;
  const auto other = find(row, ColumnRole::time, series);
  if (!other) throw BadRow("row has no times");
  return other;
}

void FigureReader::read_time(const Row& row, std::size_t column, Measurement& into) const {
  const auto figure = parse_figure(row[column]);
  std::optional<double> unit_s = parse_time_unit(figure ? figure->unit : "");
  std::optional<double> time_s;
  double step = figure ? figure->step : 0;
  if (figure && unit_s) {
    // A billion is exact where a billionth is not.
    time_s = figure->number / std::round(1 / *unit_s);
  } else if (figure && figure->unit.empty()) {
    unit_s = parse_time_unit(meanings_[column].unit);
    if (!unit_s) unit_s = parse_time_unit(row[find(row, ColumnRole::unit)]);
    if (!unit_s && (tool_.layout != Layout::free || !has_units_[column]))
      unit_s = results_.assumed_unit(tool_.usual_unit_s, into);
    if (unit_s) time_s = figure->number * *unit_s;
    const Precision& best = precisions_[column];
    step = std::min(step, std::max(best.step, best.relative_step * leading_power_of_ten(figure->number)));
    if (row.may_be_cut && column + 1 == row.cells.size())
      results_.warn_of_loss(row.line, "the input ends in this row's time, which may have lost digits");
  }
  into.time_s = checked_time(time_s, table_.header[column].text, row[column]);
  if (!figure || !unit_s) return;
  into.metrics.set(rounding_metric(), step / 2 / figure->number);

  const auto deviation = find(row, ColumnRole::deviation, meanings_[column].series);
  const auto spread = parse_figure(deviation ? row[deviation] : figure->spread);
  if (!spread) return;
  const auto spread_unit_s =
      parse_time_unit(spread->unit.empty() && deviation ? meanings_[*deviation].unit : spread->unit);
  into.noise = spread->unit == "%" ? spread->number / 100
                                   : spread->number * spread_unit_s.value_or(*unit_s) / time_s.value_or(1);
}

/// nvbench has a "Noise" after each of two times.
ColumnIndex FigureReader::find_noise(const Row& row, std::string_view series, ColumnIndex time) const {
  const auto noises = filled(row, ColumnRole::noise, series);
  if (noises.empty() || (time && table_.header[*time].key == "batchgpu")) return std::nullopt;
  const auto is_time = [&](std::size_t column) {
    return column < meanings_.size() &&
           (meanings_[column].role == ColumnRole::time || table_.header[column].key.ends_with("putime")) &&
           table_.header[column].key != "batchgpu";
  };
  if (!time || table_.header[noises[0]].key != "noise" ||
      std::ranges::count_if(filled(row, ColumnRole::time, series), is_time) < 2)
    return noises[time && std::ranges::count(noises, *time + 1) > 0 && noises[0] < time ? noises.size() - 1
                                                                                        : 0];
  if (std::ranges::all_of(noises, [&](std::size_t noise) { return is_time(noise - 1); }))
    return std::ranges::count(noises, *time + 1) > 0 ? ColumnIndex(*time + 1) : std::nullopt;
  if (noises.size() != 2) return std::nullopt;
  results_.tally(row.line, "the columns were reordered, so the lesser Noise was taken for the GPU's");
  return std::ranges::min(noises, {},
                          [&](std::size_t column) { return parse_fraction(row[column]).value_or(INFINITY); });
}

/// nvbench has a "Samples" before the cold times, one beside the batch time, and one for profiler passes.
ColumnIndex FigureReader::find_sample_count(const Row& row, std::string_view series, ColumnIndex time) const {
  const auto counts = filled(row, ColumnRole::samples, series);
  if (counts.size() < 2 || !time) return counts.empty() ? ColumnIndex() : counts[0];
  const auto after = std::ranges::lower_bound(counts, *time);
  const Header& header = table_.header;
  const auto batch = header.find({"batchgpu"});
  const bool is_native = after != counts.begin() && after[-1] + 3 == time &&
                         header[after[-1] + 1].key == "cputime" && header[after[-1] + 2].key == "noise";
  if (is_native || counts.size() != 2 || !batch || time == batch)
    return after == counts.begin() ? *after : after[-1];
  // A batch runs until just past half a second, however noisy it is.
  const double batch_s = parse_seconds(row[batch]).value_or(parse_real(row[batch]).value_or(0));
  const auto distance = [&](std::size_t column) {
    const double total_s = static_cast<double>(parse_count(row[column]).value_or(0)) * batch_s;
    return total_s < 0.499 ? 1e6 - total_s : total_s;
  };
  results_.tally(row.line, "the columns were reordered, so the two Samples were told apart by their sizes");
  return distance(counts[0]) < distance(counts[1]) ? counts[1] : counts[0];
}

void FigureReader::read_rates(const Row& row, std::string_view series, Measurement& into) const {
  for (const ColumnRole role : {ColumnRole::bandwidth, ColumnRole::item_rate, ColumnRole::flop_rate}) {
    const auto column = find(row, role, series);
    if (!column) continue;
    const auto rate = parse_rate(row[column], meanings_[*column].unit);
    into.metrics.set(metric_of_rate(own_rate_role(row[column]).value_or(role)), rate);
    if (!rate)
      results_.tally(row.line,
                     fmt::format("{} is not a number and was left out", table_.header[*column].text),
                     row[column]);
  }
  if (const auto column = find(row, ColumnRole::utilization, series))
    into.metrics.set(utilization_metric, parse_fraction(row[column], meanings_[*column].unit));
}

void FigureReader::read(const Row& row, std::string_view series, Measurement& into) const {
  auto time = find_time(row, series);
  if (const auto role = tool_.layout == Layout::free ? own_rate_role(row[time]) : std::nullopt)
    into.metrics.set(metric_of_rate(*role), parse_rate(row[std::exchange(time, std::nullopt)]));
  if (time) read_time(row, *time, into);
  if (time && tool_.layout == Layout::nvbench) {
    if (table_.header[*time].key == "batchgpu") append_note(into, "batch time, with a warm cache");
    if (table_.header[*time].key == "cputime") append_note(into, "CPU time");
  }
  if (const auto noise = find_noise(row, series, time))
    into.noise = parse_fraction(row[noise], meanings_[*noise].unit);
  into.sample_count = parse_count(row[find_sample_count(row, series, time)]);
  read_rates(row, series, into);
  if (!time && std::ranges::none_of(into.metrics, [](const MetricValue& rate) { return rate.value > 0; }))
    throw BadRow("row has no rates");
}

}  // namespace ks::benchmarks
