#include "widgets/breakdown/breakdown_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/analysis/breakdown/breakdown_report.h"
#include "engine/base/text.h"
#include "widgets/controls/choice_box.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

constexpr const char* split_by_device = "Device";
constexpr const char* split_by_step = "Step";

std::vector<ColorKey> breakdown_series() {
  const Theme& look = theme();
  return {{"Compute", look.series_color(0)},
          {"Exposed communication", look.series_color(1)},
          {"Copies", look.series_color(2)},
          {"Idle: host late", blend(look.background, look.text, 0.55)},
          {"Idle: queued", blend(look.background, look.text, 0.32)},
          {"Idle", blend(look.background, look.text, 0.16)}};
}

BarRow breakdown_row(const std::string& label, const TimeParts& parts, std::size_t dispatch) {
  const double span_ns = std::max(static_cast<double>(parts.span.length()), 1.0);
  BarRow row{
      label,
      fmt::format("{}, {} idle", format_nanoseconds(parts.span.length()),
                  format_percent(static_cast<double>(parts.idle_ns()) / span_ns, 0)),
      fmt::format("{}: {}\n{}", label, format_nanoseconds(parts.span.length()), describe_shares(parts))};
  row.origins.push_back({MeasurementId::none, dispatch});
  const std::array times{parts.compute_ns, parts.communication_ns,
                         parts.memory_ns,  parts.host_late_ns,
                         parts.queued_ns,  parts.idle_ns() - parts.host_late_ns - parts.queued_ns};
  double at_s = 0;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (times[i] <= 0) continue;
    row.segments.push_back({i, at_s, at_s + static_cast<double>(times[i]) / 1e9});
    at_s = row.segments.back().to;
  }
  return row;
}

/// Keeps the `count` longest rows, in their order, and says so.
void keep_longest_rows(BarChart& chart, std::size_t count) {
  if (chart.rows.size() <= count) return;
  const auto length = [](const BarRow* row) { return row->segments.empty() ? 0 : row->segments.back().to; };
  std::vector<const BarRow*> order;
  order.reserve(chart.rows.size());
  for (const BarRow& row : chart.rows) order.push_back(&row);
  std::ranges::stable_sort(order, std::greater(), length);
  order.resize(count);
  std::ranges::sort(order);
  std::vector<BarRow> kept;
  kept.reserve(count);
  for (const BarRow* row : order) kept.push_back(*row);
  chart.title += fmt::format(" (the {} longest of {})", count, format_count(chart.rows.size()));
  chart.rows = std::move(kept);
}

}  // namespace

BreakdownView::BreakdownView(Document& document)
    : ChartView(document, "breakdown", "Breakdown", Remedy::open_file),
      plot_(new BarPlot(breakdown_series)),
      split_(add_choice("Split by", "breakdown_split",
                        [](ViewSettings& settings, const std::string& split) { settings.split = split; })),
      job_(
          *this,
          [this] {
            return [data = this->document().snapshot(), settings = settings()](const std::stop_token& stop) {
              return analyse(*data, settings, stop);
            };
          },
          [this](Result result) {
            split_->set_choices(result.splits, result.split);
            plot_->show_chart(std::move(result.chart));
            show_summary(std::move(result.summary));
          }) {
  set_up(plot_, job_);
}

ViewSettings BreakdownView::relevant_settings(const ViewSettings& settings) const {
  if (const Dataset& data = document().data(); data.dispatches.empty() || is_sweep(data)) return {};
  const bool is_known = equals_ignoring_case(settings.split, split_by_device) ||
                        equals_ignoring_case(settings.split, split_by_step);
  return {.split = is_known ? settings.split : "", .top = settings.top};
}

BreakdownView::Result BreakdownView::analyse(const Dataset& data, const ViewSettings& settings,
                                             const std::stop_token& stop) {
  constexpr int usual_rows = 40;
  const Breakdown breakdown = is_sweep(data) ? Breakdown() : break_down(data, stop);
  if (breakdown.devices.empty())
    return {{},
            {"The breakdown needs a trace: a recorded program, or a file of PyTorch, Nsight Systems or "
             "rocprof."}};

  const auto& devices = breakdown.devices;
  const bool has_steps =
      std::ranges::any_of(devices, [](const DeviceBreakdown& device) { return !device.steps.empty(); });
  const bool is_by_step =
      has_steps && (settings.split.empty() ? devices.size() == 1 && devices[0].steps.size() > 1
                                           : equals_ignoring_case(settings.split, split_by_step));
  Result result{.summary = {{},
                            breakdown_tables(breakdown, data.dispatches),
                            breakdown_findings(breakdown, data.dispatches)},
                .splits = {split_by_device},
                .split = is_by_step ? split_by_step : split_by_device};
  if (has_steps) result.splits.emplace_back(split_by_step);
  BarChart& chart = result.chart;
  chart.title =
      fmt::format("Time of {}{}", devices.size() == 1 ? devices[0].name : count_of(devices.size(), "device"),
                  is_by_step ? " by step" : "");
  chart.subtitle = breakdown_lead(breakdown, data.dispatches);
  for (const DeviceBreakdown& device : devices) {
    if (!is_by_step) {
      chart.rows.push_back(
          breakdown_row(device.name, device.parts,
                        device.longest_gaps.empty() ? device.first_row : device.longest_gaps[0].next_row));
      continue;
    }
    for (const StepBreakdown& step : device.steps)
      chart.rows.push_back(breakdown_row(devices.size() == 1 ? step.name : device.name + ", " + step.name,
                                         step.parts, step.first_row));
  }
  keep_longest_rows(chart, static_cast<std::size_t>(settings.top.value_or(usual_rows)));
  return result;
}

}  // namespace ks
