#include "widgets/throughput/throughput_view.h"

#include <algorithm>

#include "engine/base/text.h"
#include "widgets/controls/choice_box.h"
#include "widgets/throughput/series_plot.h"

namespace ks {

ThroughputView::ThroughputView(Document& document)
    : ChartView(document, "Throughput"),
      plot_(new SeriesPlot),
      benchmark_(add_choice("Benchmark", "throughput_benchmark",
                            [this](const std::string& name) { query_ = {.benchmark = name}; })),
      metric_(add_choice("Show", "throughput_metric",
                         [this](const std::string& metric) {
                           query_.metric = metric;
                           query_.is_log.reset();
                         })),
      axis_(add_choice("Against", "throughput_axis", [this](const std::string& axis) { choose_axis(axis); })),
      split_(
          add_choice("Series", "throughput_split", [this](const std::string& axis) { query_.split = axis; })),
      scale_(add_choice("Scale", "throughput_scale",
                        [this](const std::string& scale) { query_.is_log = scale == "Log"; })),
      job_(
          *this,
          [this] {
            return [data = this->document().snapshot(), query = query_, filter = this->document().filter()](
                       const std::stop_token&) { return analyse_throughput(*data, query, filter); };
          },
          [this](Throughput result) { show_result(std::move(result)); }) {
  set_up(plot_, job_);
}

void ThroughputView::configure(const ViewSettings& options) {
  const ThroughputQuery query{.metric = options.metric, .axis = options.axis, .split = options.split};
  check_throughput_query(document().data(), query);
  query_ = query;
  job_.request();
}

void ThroughputView::choose_axis(const std::string& axis) {
  query_.axis = axis;
  const auto is_axis = [&](std::string_view name) { return equals_ignoring_case(trim(name), axis); };
  if (std::ranges::any_of(split(query_.split, ','), is_axis)) query_.split.clear();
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
  Summary summary{chart.missing_data, std::move(chart.tables), std::move(chart.findings)};
  plot_->show_chart(std::move(chart));
  show_summary(std::move(summary));
}

void ThroughputView::forget_choices() {
  query_ = {};
}

}  // namespace ks
