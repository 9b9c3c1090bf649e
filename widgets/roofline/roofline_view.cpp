#include "widgets/roofline/roofline_view.h"

#include <utility>

#include "engine/analysis/throughput/roofline.h"
#include "widgets/throughput/series_plot.h"

namespace ks {

RooflineView::RooflineView(Document& document)
    : ChartView(document, "roofline", "Roofline", Remedy::run_roofline),
      plot_(new SeriesPlot),
      describe_device_(add_remedy("The chart has no roof.", Remedy::describe_device)),
      job_(
          *this,
          [this] {
            return [data = this->document().snapshot(), filter = this->document().filter()](
                       const std::stop_token&) { return analyse_roofline(*data, filter); };
          },
          [this](SeriesChart chart) { show_result(std::move(chart)); }) {
  set_up(plot_, job_);
}

void RooflineView::show_result(SeriesChart chart) {
  describe_device_->setEnabled(chart.missing_data.empty() && chart.ceilings.empty() && !document().is_live());
  Summary summary{chart.missing_data, std::move(chart.tables), std::move(chart.findings), chart.stand_in};
  plot_->show_chart(std::move(chart));
  show_summary(std::move(summary));
}

}  // namespace ks
