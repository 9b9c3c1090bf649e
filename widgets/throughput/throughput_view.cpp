#include "widgets/throughput/throughput_view.h"

#include <algorithm>

#include "engine/analysis/selection/offered_settings.h"
#include "engine/base/text.h"
#include "widgets/controls/choice_box.h"
#include "widgets/throughput/series_plot.h"
#include "widgets/view/appearance.h"

namespace ks {
namespace {

ThroughputQuery throughput_query_of(const ViewSettings& settings) {
  return {settings.benchmark, settings.metric, settings.axis, settings.split, settings.is_log};
}

Throughput analyse_offered_throughput(const Dataset& data, const ViewSettings& settings,
                                      const Filter& filter) {
  const auto check = [&](const ViewSettings& some) {
    check_throughput_query(data, throughput_query_of(some));
  };
  return analyse_throughput(data, throughput_query_of(offered_settings(settings, check)), filter);
}

void choose_throughput_benchmark(ViewSettings& settings, const std::string& name) {
  settings = with_appearance({.benchmark = name}, settings);
}

void choose_throughput_metric(ViewSettings& settings, const std::string& metric) {
  settings.metric = metric;
  settings.is_log.reset();
}

void choose_throughput_axis(ViewSettings& settings, const std::string& axis) {
  settings.axis = axis;
  const auto is_axis = [&](std::string_view name) { return equals_ignoring_case(trim(name), axis); };
  if (std::ranges::any_of(split(settings.split, ','), is_axis)) settings.split.clear();
}

}  // namespace

ThroughputView::ThroughputView(Document& document)
    : ChartView(document, "throughput", "Throughput"),
      plot_(new SeriesPlot),
      benchmark_(add_choice("Benchmark", "throughput_benchmark", choose_throughput_benchmark)),
      metric_(add_choice("Show", "throughput_metric", choose_throughput_metric)),
      axis_(add_choice("Against", "throughput_axis", choose_throughput_axis)),
      split_(add_choice("Series", "throughput_split",
                        [](ViewSettings& settings, const std::string& axis) { settings.split = axis; })),
      scale_(add_choice(
          "Scale", "throughput_scale",
          [](ViewSettings& settings, const std::string& scale) { settings.is_log = scale == "Log"; })),
      job_(
          *this,
          [this] {
            return [data = this->document().snapshot(), settings = settings(),
                    filter = this->document().filter()](const std::stop_token&) {
              return analyse_offered_throughput(*data, settings, filter);
            };
          },
          [this](Throughput result) { show_result(std::move(result)); }) {
  set_up(plot_, job_);
}

ViewSettings ThroughputView::relevant_settings(const ViewSettings& settings) const {
  return {.axis = settings.axis,
          .split = settings.split,
          .metric = settings.metric,
          .benchmark = settings.benchmark,
          .is_log = settings.is_log};
}

void ThroughputView::check_settings(const ViewSettings& settings) const {
  check_throughput_query(document().data(), throughput_query_of(settings));
}

void ThroughputView::show_result(Throughput result) {
  const ThroughputQuery& shown = result.query;
  std::vector<std::string> splits = result.axes;
  std::erase(splits, shown.axis);
  if (!shown.split.empty() && std::ranges::count(splits, shown.split) == 0) splits.push_back(shown.split);
  benchmark_->set_choices(result.benchmarks,
                          result.benchmarks.size() == 1 ? result.benchmarks.front() : shown.benchmark,
                          result.benchmarks.size() == 1 ? nullptr : "All");
  metric_->set_choices(result.metrics, shown.metric);
  axis_->set_choices(result.axes, shown.axis);
  split_->set_choices(splits, shown.split, "Automatic");
  SeriesChart& chart = result.chart;
  scale_->set_choices({"Linear", "Log"}, chart.y.scale == Scale::log ? "Log" : "Linear");
  scale_->setEnabled(chart.missing_data.empty());
  Summary summary{chart.missing_data, std::move(chart.tables), std::move(chart.findings), chart.stand_in};
  plot_->show_chart(std::move(chart));
  show_summary(std::move(summary));
}

}  // namespace ks
