#include "widgets/waterfall/waterfall_view.h"

#include <fmt/format.h>

#include "engine/analysis/compare/findings.h"
#include "engine/analysis/tables/wording.h"
#include "engine/analysis/trace_diff/trace_findings.h"
#include "engine/analysis/trace_diff/waterfall.h"
#include "engine/base/text.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

/// One for each TimeCause comes first.
constexpr std::size_t waterfall_total_series = std::tuple_size_v<TimeByCause>;

std::vector<ColorKey> waterfall_series() {
  std::vector<ColorKey> series;
  for (std::size_t i = 0; i < index_of(TimeCause::other); ++i)
    series.push_back({std::string(to_string(static_cast<TimeCause>(i))), theme().series_color(i)});
  series.push_back({"Part of the elapsed time", theme().series_color(index_of(TimeCause::other))});
  series.push_back({"Total", theme().axis});
  return series;
}

std::string waterfall_tooltip(const Comparison& comparison, const WaterfallBar& bar,
                              const std::string& note) {
  std::vector<std::string> lines{bar.label + ": " + note, describe_causes(bar.causes)};
  if (bar.last_row == bar.first_row + 1) {
    const ComparedRow& row = comparison.rows[bar.first_row];
    const KernelChange kernel = row.kernel.value_or(KernelChange());
    for (const auto& [side, total] : {std::pair("Ref", kernel.ref), {"Cmp", kernel.cmp}})
      lines.push_back(
          fmt::format("{}: {} in {}", side, format_seconds(total.total_s), count_of(total.count, "launch")));
    lines.insert(lines.end(), {std::string(to_string(row.status)), row.note,
                               row.benchmark == bar.label ? "" : "\n" + row.benchmark});
  }
  std::erase(lines, "");
  return join(lines, "\n");
}

void add_waterfall_rows(BarChart& chart, const Comparison& comparison,
                        const std::vector<WaterfallBar>& bars) {
  if (!bars.empty() && !chart.rows.empty()) chart.rows.emplace_back();
  for (const WaterfallBar& bar : bars) {
    BarRow row{bar.label, bar.is_total ? format_seconds(bar.to_s) : format_added(bar.to_s - bar.from_s)};
    row.tooltip = waterfall_tooltip(comparison, bar, row.note);
    row.origins = origins_of(comparison, bar);
    if (&bar != &bars.front()) row.joined_at_s = bar.is_total ? bar.to_s : bar.from_s;
    if (bar.is_total) row.segments.push_back({waterfall_total_series, 0, bar.to_s});
    double at_s = bar.from_s;
    for (const double sign : {1, -1}) {
      for (std::size_t i = 0; i < bar.causes.size(); ++i) {
        if (sign * bar.causes[i] < 0.5e-9) continue;
        row.segments.push_back({i, at_s, at_s + bar.causes[i]});
        at_s += bar.causes[i];
      }
    }
    chart.rows.push_back(std::move(row));
  }
}

}  // namespace

WaterfallView::WaterfallView(Document& document)
    : ChartView(document, "waterfall", "Waterfall", Remedy::open_file),
      plot_(new BarPlot(waterfall_series)),
      job_(
          *this,
          [this] {
            ViewSettings chosen = settings();
            if (!chosen.margin) chosen.margin = this->document().settings("diff").margin;
            return [data = this->document().snapshot(), chosen, filter = this->document().filter()](
                       const std::stop_token&) { return analyse(*data, chosen, filter); };
          },
          [this](Result result) {
            plot_->show_chart(std::move(result.chart));
            show_summary(std::move(result.summary));
          }) {
  set_up(plot_, job_);
  connect(&document, &Document::settings_changed, &job_, [this](const std::string& view) {
    if (view == "diff") job_.request();
  });
}

ViewSettings WaterfallView::relevant_settings(const ViewSettings& settings) const {
  // `report` refuses an option that no view of its data has a use for.
  return are_two_traces(document().data()) ? ViewSettings{.margin = settings.margin, .top = settings.top}
                                           : ViewSettings();
}

WaterfallView::Result WaterfallView::analyse(const Dataset& data, const ViewSettings& settings,
                                             const Filter& filter) {
  if (!are_two_traces(data))
    return {{}, {"The waterfall needs two traces, as Ref and Cmp: choose File > Compare Two Files."}};
  const Comparison comparison = compare_sides(data, settings.margin, filter);
  if (!comparison.trace) return {{}, {"The filter hides every kernel."}};
  const auto top = static_cast<std::size_t>(settings.top.value_or(usual_waterfall_kernels));
  Result result{{trace_headline(*comparison.trace), comparison_title(comparison)},
                {{}, waterfall_tables(comparison, top), trace_findings(comparison)}};
  result.summary.findings.insert(result.summary.findings.begin(), result.chart.title);
  result.summary.warning = join(alerts(comparison), " ");
  result.chart.title.pop_back();
  if (comparison.trace->ref_steps > 0) result.chart.subtitle += ". " + result.summary.findings[1];
  if (comparison.hidden > 0)
    result.chart.subtitle += fmt::format(" ({} filtered out)", count_of(comparison.hidden, "kernel"));
  add_waterfall_rows(result.chart, comparison, kernel_waterfall(comparison, top));
  add_waterfall_rows(result.chart, comparison, elapsed_waterfall(comparison));
  return result;
}

}  // namespace ks
