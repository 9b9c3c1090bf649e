// Times a frame of each chart at 1920x1080, beside a plain QCPGraph that draws as many points.
//   QT_QPA_PLATFORM=offscreen chart_frames_bench [POINTS...]
#include <fmt/format.h>
#include <qcustomplot.h>

#include <QApplication>
#include <algorithm>
#include <ctime>
#include <random>

#include "widgets/theme/theme.h"
#include "widgets/view_list.h"

namespace ks::bench {
namespace {

/// Synthetic times: eight benchmarks, each at many sizes, as pairs of offset types or of sides.
Dataset paired_times(int pairs, bool has_sides) {
  std::mt19937 random(1);
  std::normal_distribution<double> change(0.02, 0.04);
  Dataset data;
  for (int i = 0; i < pairs; ++i) {
    for (const bool is_second : {false, true}) {
      Measurement m{
          .benchmark = fmt::format("benchmark_{}", i % 8),
          .axes = {{"T", fmt::format("T{}", i / 8 % 5)}, {"Elements", std::to_string(1000 + i / 40)}},
          .time_s = 1e-3 * (1 + i % 8) * (is_second ? 1 + change(random) : 1),
          .noise = 0.005};
      if (has_sides) {
        m.build = is_second ? cmp_label : ref_label;
      } else {
        m.axes.set("OffsetT", is_second ? "I64" : "I32");
      }
      data.measurements.push_back(std::move(m));
    }
  }
  return data;
}

/// The median, in milliseconds of the processor's time.
double frame_ms(QCustomPlot& plot) {
  std::vector<double> times(9);
  for (double& time : times) {
    const std::clock_t start = std::clock();
    plot.replot(QCustomPlot::rpQueuedRefresh);
    time = 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

double peer_frame_ms(int points) {
  QCustomPlot plot;
  plot.resize(1920, 800);
  plot.show();
  QCPGraph* graph = plot.addGraph();
  graph->setLineStyle(QCPGraph::lsNone);
  graph->setScatterStyle({QCPScatterStyle::ssDisc, 5});
  std::mt19937 random(1);
  for (int i = 0; i < points; ++i) graph->addData(i, std::normal_distribution<double>()(random));
  plot.rescaleAxes();
  return frame_ms(plot);
}

void time_charts(int points) {
  const double peer = peer_frame_ms(points);
  for (const std::string_view name : {"impact", "diff", "throughput"}) {
    Document document;
    document.reset(paired_times(name == "throughput" ? points / 2 : points, name == "diff"));
    const auto view = find_view(name).create(document);
    view->resize(1920, 1080);
    view->show();
    view->settle();
    QApplication::processEvents();
    // The same room, whatever else the view holds.
    auto* plot = view->findChild<QCustomPlot*>();
    plot->setFixedSize(1920, 800);
    const double frame = frame_ms(*plot);
    fmt::print("{:<10} {:>7} points: {:7.1f} ms a frame, {:.2f} of a plain graph's\n", name, points, frame,
               frame / peer);
  }
}

}  // namespace
}  // namespace ks::bench

int main(int argc, char** argv) try {
  const QApplication application(argc, argv);
  ks::set_theme(ks::ThemeKind::light);
  const QStringList counts =
      argc > 1 ? QApplication::arguments().mid(1) : QStringList{"200", "4000", "100000"};
  for (const QString& count : counts) ks::bench::time_charts(count.toInt());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
