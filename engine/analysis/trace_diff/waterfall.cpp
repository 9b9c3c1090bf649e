#include "engine/analysis/trace_diff/waterfall.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "engine/analysis/tables/cells.h"
#include "engine/analysis/trace_diff/trace_findings.h"
#include "engine/base/text.h"

namespace ks {
namespace {

bool is_any_time(double seconds) {
  return format_added(seconds) != "0";
}

void add_waterfall_step(std::vector<WaterfallBar>& bars, WaterfallBar bar) {
  bar.from_s = bars.back().to_s;
  bar.to_s = std::accumulate(bar.causes.begin(), bar.causes.end(), bar.from_s);
  bars.push_back(std::move(bar));
}

/// Leaves out the columns that no bar has a value for.
LinkedTable waterfall_table(const Comparison& comparison, const std::vector<WaterfallBar>& bars,
                            std::string title) {
  LinkedTable table{{std::move(title), {{"What"}, {"Total", "s"}, {"Added", "s"}}}};
  std::vector<std::size_t> causes;
  for (std::size_t i = 0; i < index_of(TimeCause::other); ++i) {
    if (std::ranges::none_of(bars, [&](const WaterfallBar& bar) { return is_any_time(bar.causes[i]); }))
      continue;
    causes.push_back(i);
    table.table.columns.push_back({std::string(to_string(static_cast<TimeCause>(i))), "s"});
  }
  const auto added = [](double seconds) { return Cell(seconds, format_added(seconds)); };
  for (const WaterfallBar& bar : bars) {
    std::vector<Cell> cells{bar.label, bar.is_total ? seconds_cell(bar.to_s) : Cell(),
                            bar.is_total ? Cell() : added(bar.to_s - bar.from_s)};
    if (bar.last_row == bar.first_row + 1) cells[0].whole_text = comparison.rows[bar.first_row].benchmark;
    for (const std::size_t cause : causes)
      cells.push_back(is_any_time(bar.causes[cause]) ? added(bar.causes[cause]) : Cell());
    table.add_row(std::move(cells), origins_of(comparison, bar));
  }
  return table;
}

}  // namespace

std::string_view to_string(TimeCause cause) {
  static constexpr std::array<std::string_view, 5> names{"Number of launches", "Time per launch",
                                                         "New kernels", "Vanished kernels", "Other"};
  return names.at(index_of(cause));
}

TimeByCause causes_of(std::span<const ComparedRow> rows) {
  TimeByCause causes{};
  for (const ComparedRow& row : rows) {
    const KernelChange change = row.kernel.value_or(KernelChange());
    const TimeCause count = row.is_matched()        ? TimeCause::launches
                            : change.ref.count == 0 ? TimeCause::new_kernel
                                                    : TimeCause::vanished;
    causes[index_of(count)] += change.from_launches_s;
    causes[index_of(TimeCause::speed)] += change.from_speed_s;
  }
  return causes;
}

std::string describe_causes(const TimeByCause& causes) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < index_of(TimeCause::other); ++i) {
    if (is_any_time(causes[i]))
      parts.push_back(to_lower(to_string(static_cast<TimeCause>(i))) + " " + format_added(causes[i]));
  }
  return join(parts, ", ");
}

std::vector<WaterfallBar> kernel_waterfall(const Comparison& comparison, std::size_t top) {
  if (!comparison.trace) return {};
  const std::span rows(comparison.rows);
  std::vector<WaterfallBar> bars{{"Ref kernel time", 0, comparison.trace->kernels.ref.total_s, true}};
  const std::size_t shown = rows.size() <= top + 1 ? rows.size() : top;
  for (std::size_t i = 0; i < shown; ++i)
    add_waterfall_step(bars, {.label = rows[i].short_name,
                              .causes = causes_of(rows.subspan(i, 1)),
                              .first_row = i,
                              .last_row = i + 1});
  if (shown < rows.size()) {
    add_waterfall_step(bars, {.label = count_of(rows.size() - shown, "other kernel"),
                              .causes = causes_of(rows.subspan(shown)),
                              .first_row = shown,
                              .last_row = rows.size()});
  }
  bars.push_back({"Cmp kernel time", 0, comparison.trace->kernels.scaled_cmp_s, true});
  return bars;
}

std::vector<WaterfallBar> elapsed_waterfall(const Comparison& comparison) {
  if (!comparison.trace || !comparison.trace->elapsed) return {};
  const ElapsedTime& ref = comparison.trace->elapsed->ref;
  const ElapsedTime& cmp = comparison.trace->elapsed->cmp;
  const double kernels_s = comparison.trace->kernels.added_s();
  std::vector<WaterfallBar> bars{{"Ref elapsed time", 0, ref.total_s(), true}};
  for (const auto& [label, added_s] : {std::pair("Kernel time", kernels_s),
                                       {"Kernels side by side", cmp.kernels_s - ref.kernels_s - kernels_s},
                                       {"Exposed copies", cmp.memory_s - ref.memory_s},
                                       {"Idle", cmp.idle_s - ref.idle_s}}) {
    WaterfallBar bar{label};
    bar.causes[index_of(TimeCause::other)] = added_s;
    if (is_any_time(added_s)) add_waterfall_step(bars, std::move(bar));
  }
  bars.push_back({"Cmp elapsed time", 0, cmp.total_s(), true});
  return bars;
}

std::vector<Origin> origins_of(const Comparison& comparison, const WaterfallBar& bar) {
  std::vector<Origin> origins;
  for (std::size_t i = bar.first_row; i < bar.last_row; ++i) {
    for (const MeasurementId id : {comparison.rows[i].ref.id, comparison.rows[i].cmp.id}) {
      if (id != MeasurementId::none) origins.push_back({id});
    }
  }
  return origins;
}

std::vector<LinkedTable> waterfall_tables(const Comparison& comparison, std::size_t top) {
  std::vector tables{waterfall_table(comparison, kernel_waterfall(comparison, top), "Kernel time"),
                     waterfall_table(comparison, elapsed_waterfall(comparison), "Elapsed time")};
  std::erase_if(tables, [](const LinkedTable& table) { return table.table.rows.empty(); });
  return tables;
}

}  // namespace ks
