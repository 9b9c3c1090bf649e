// Times panning and zooming at every level with ten million dispatches, beside 100,000 of the same density
// and beside stock QCPBars. Usage: timeline_frames_bench [PICTURE.png]
#include <qcustomplot.h>

#include "engine/base/statistics.h"
#include "tests/bench/timeline_workload.h"
#include "widgets/export/export.h"

namespace {

using namespace ks;
using namespace ks::bench;

double percentile_95(std::vector<double> values) {
  std::ranges::sort(values);
  return quantile_of_sorted(values, 0.95);
}

/// Clears a fiftieth of one lane, and puts a kernel of 1 µs in the middle of that. Returns its row.
std::size_t add_lone_kernel(DispatchTable& table) {
  const Nanoseconds middle = table[table.size() / 2].begin;
  const Nanoseconds reach = (middle - table[0].begin) / 50;
  table.rewrite(
      [&](const Dispatch& row) { return row.lane != LaneId{3} || std::abs(row.begin - middle) > reach; });
  table.push_back({.begin = middle, .end = middle + 1000, .lane = LaneId{3}});
  return table.size() - 1;
}

/// A call within two operators for every fourth dispatch, on one thread for each device.
Dataset with_host_events(Dataset data) {
  HostEvents& host = data.host;
  const HostNameId call = host.names.intern("cudaLaunchKernel");
  for (std::size_t i = 0; i < data.dispatches.size(); i += 4) {
    const Dispatch& row = data.dispatches[i];
    if (row.queued == unknown_time) continue;
    const std::string thread = fmt::format("thread {}", index_of(row.lane) / 8);
    const HostLaneId operators = host.lanes.intern({"Host", thread, HostActivity::framework_operator});
    const HostNameId name = host.names.intern(fmt::format("aten::op{}", index_of(row.name)));
    const auto last = [&] { return static_cast<HostEventId>(host.events.size() - 1); };
    host.events.push_back({row.queued - 200, row.queued + 900, name, operators});
    host.events.push_back({row.queued - 100, row.queued + 800, name, operators, last()});
    host.events.push_back({row.queued, row.queued + 700, call, host.lanes.intern({"Host", thread}), last()});
    host.links.push_back({last(), static_cast<DispatchId>(i)});
  }
  return data;
}

/// One turn of the wheel, sideways to pan or forwards to zoom, and the repaint that follows.
double frame_ms(TimelineCanvas& canvas, int frame) {
  const int direction = frame % 8 < 4 ? 1 : -1;
  const QPoint turn = frame % 16 < 8 ? QPoint(0, 40 * direction) : QPoint(40 * direction, 0);
  QWheelEvent event(QPointF(1000, 500), {}, {}, turn, {}, {}, Qt::NoScrollPhase, false);
  return milliseconds_of([&] {
    QApplication::sendEvent(&canvas, &event);
    canvas.repaint();
  });
}

/// The two take turns, so that whatever else the machine does affects both.
std::array<double, 2> time_level(const std::array<TimelineCanvas*, 2>& canvases, double length_ns) {
  constexpr int frames = 160;
  std::array<std::vector<double>, 2> times;
  for (int frame = 0; frame < frames; ++frame) {
    for (std::size_t i = 0; i < canvases.size(); ++i) {
      if (frame % 16 == 0) {
        const Viewport whole = Viewport::fitting(canvases[i]->scene().index.extent());
        canvases[i]->set_view(whole.zoomed(length_ns / whole.length_ns(), (frame + 8.0) / frames));
      }
      times[i].push_back(frame_ms(*canvases[i], frame));
    }
  }
  return {percentile_95(times[0]), percentile_95(times[1])};
}

double stock_bars_ms(const DispatchTable& table) {
  QCustomPlot plot;
  plot.resize(1920, 1080);
  std::vector<QCPBars*> lanes;
  for (std::size_t i = 0; i < table.lanes.size(); ++i) {
    QCPBars* bars = lanes.emplace_back(new QCPBars(plot.xAxis, plot.yAxis));
    bars->setBaseValue(static_cast<double>(i));
    bars->setWidth(50'000);
    bars->setPen(Qt::NoPen);
    bars->setBrush(theme().series_color(i));
    bars->setAntialiased(false);
    bars->setAntialiasedFill(false);
  }
  table.for_each([&](const Dispatch& row) {
    lanes[index_of(row.lane)]->addData(static_cast<double>(row.begin - table[0].begin), 0.8);
  });
  plot.rescaleAxes();
  plot.show();
  QApplication::processEvents();
  std::vector<double> times(20);
  for (double& time : times) {
    plot.xAxis->moveRange(plot.xAxis->range().size() / 1000);
    time = milliseconds_of([&] { plot.replot(QCustomPlot::rpImmediateRefresh); });
  }
  return percentile_95(times);
}

}  // namespace

int main(int argc, char** argv) {
  const OffscreenApplication application;
  set_theme(ThemeKind::light);
  Dataset data = TraceGenerator().next(10'013'000);
  const std::size_t lone_row = add_lone_kernel(data.dispatches);
  fmt::print("{} dispatches in 16 lanes, indexed in {:.0f} ms\n", format_count(data.dispatches.size()),
             milliseconds_of([&] { TimelineIndex(data, {}); }));
  ShownTimeline large;
  ShownTimeline small;
  large.document.reset(with_host_events(std::move(data)));
  small.document.reset(with_host_events(TraceGenerator().next(100'000)));
  large.view.settle();
  small.view.settle();
  QApplication::processEvents();

  TimelineCanvas& canvas = large.view.canvas();
  const QImage picture = canvas.grab().toImage();
  if (argc > 1) picture.save(argv[1]);
  const QPoint lone = canvas.scene().dispatch_rect(lone_row).center();
  const bool lone_shows = picture.pixelColor(lone) == theme().series_color(0) &&
                          picture.pixelColor(lone + QPoint(5, 0)).saturation() < 20;
  fmt::print("whole trace as SVG: {} bytes; as PDF: {} bytes\n",
             format_count(export_bytes(large.view, ExportFormat::svg).size()),
             format_count(export_bytes(large.view, ExportFormat::pdf).size()));

  fmt::print(
      "95th percentile of a frame; the smaller trace is shown whole where it is "
      "shorter\n{:>12}{:>14}{:>14}{:>8}\n",
      "in view", "10 million", "100,000", "ratio");
  double slowest = 0;
  double highest_ratio = 0;
  const double whole_ns = canvas.view().length_ns();
  for (int level = 0; whole_ns / std::pow(2.5, level - 1) > Viewport::shortest_ns; ++level) {
    const double length_ns = std::max(whole_ns / std::pow(2.5, level), Viewport::shortest_ns);
    const auto [large_ms, small_ms] = time_level({&canvas, &small.view.canvas()}, length_ns);
    fmt::print("{:>12}{:11.2f} ms{:11.2f} ms{:8.2f}\n", format_seconds(length_ns / 1e9), large_ms, small_ms,
               large_ms / small_ms);
    slowest = std::max(slowest, large_ms);
    highest_ratio = std::max(highest_ratio, large_ms / small_ms);
  }
  fmt::print("stock QCPBars, 100,000 shown whole: {:.1f} ms\n",
             stock_bars_ms(small.document.data().dispatches));

  bool is_met = check(slowest <= 16, fmt::format("at most 16 ms at every level ({:.2f} ms)", slowest));
  is_met &=
      check(highest_ratio <= 2, fmt::format("at most twice the time at 100,000 ({:.2f})", highest_ratio));
  is_met &= check(lone_shows, fmt::format("a lone 1 µs kernel shows in {}", format_seconds(whole_ns / 1e9)));
  return is_met ? 0 : 1;
}
