// Writes the HTML report of 1,000 compared rows with 100 axes and with 400. Four times the cells should take
// about four times as long.
//   QT_QPA_PLATFORM=offscreen report_axes_bench
#include <fmt/format.h>

#include <QApplication>
#include <ctime>
#include <random>

#include "engine/base/files.h"
#include "widgets/report/report.h"

namespace ks::bench {
namespace {

Dataset rows_with_axes(int axis_count) {
  std::mt19937 random(1);
  Dataset data;
  for (int pair = 0; pair < 500; ++pair) {
    Axes axes;
    for (int axis = 1; axis < axis_count; ++axis)
      axes.set(fmt::format("A{}", axis), std::to_string(random() % 4));
    for (const char* type : {"I32", "I64"}) {
      axes.set("OffsetT", type);
      for (const BuildLabel& side : {ref_label, cmp_label}) {
        const double time_s = side == cmp_label && axes.find("A3") == "1" ? 1.1e-3 : 1e-3;
        data.measurements.push_back(
            {.benchmark = "scan", .build = side, .axes = axes, .time_s = time_s, .noise = 0.002});
      }
    }
  }
  return data;
}

double report_cpu_seconds(int axis_count) {
  const Dataset data = rows_with_axes(axis_count);
  const TemporaryFolder folder;
  const std::clock_t start = std::clock();
  write_report(data, folder / "report.html");
  return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

}  // namespace
}  // namespace ks::bench

int main(int argc, char** argv) try {
  const QApplication application(argc, argv);
  ks::set_theme(ks::ThemeKind::light);
  const double narrow_s = ks::bench::report_cpu_seconds(100);
  const double wide_s = ks::bench::report_cpu_seconds(400);
  fmt::print("100 axes: {:.2f} s of CPU\n400 axes: {:.2f} s, {:.1f} times as long\n", narrow_s, wide_s,
             wide_s / narrow_s);
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
