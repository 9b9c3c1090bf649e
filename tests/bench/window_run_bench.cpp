// Drives a sweep through the real window, with screenshots, and reports how long the GUI thread ever stalled.
//   window_run_bench OUT_DIR [--size WxH] [--dark] [--a-a] WORKLOAD... [-a AXIS=V,V]...
// It needs no display with QT_QPA_PLATFORM=offscreen.
#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>

#include "app/window/common/path_text.h"
#include "app/window/main_window.h"
#include "app/window/run/device_picker.h"
#include "app/window/run/workload_list.h"
#include "engine/base/files.h"
#include "engine/base/statistics.h"
#include "engine/store/store.h"
#include "tests/bench/window_stalls.h"
#include "widgets/theme/theme.h"

namespace ks::bench {
namespace {

struct BenchArguments {
  std::filesystem::path folder;
  QSize size{1920, 1080};
  bool is_dark = false;
  bool is_a_a = false;
  std::vector<std::string> workloads;
  QStringList axes;
};

BenchArguments parse_bench_arguments(QStringList words) {
  BenchArguments arguments;
  words.removeFirst();
  while (!words.isEmpty()) {
    const QString word = words.takeFirst();
    if (word == "--dark") {
      arguments.is_dark = true;
    } else if (word == "--a-a") {
      arguments.is_a_a = true;
    } else if (word == "--size" && !words.isEmpty()) {
      const QStringList sides = words.takeFirst().split('x');
      arguments.size = {sides.front().toInt(), sides.back().toInt()};
    } else if (word == "-a" && !words.isEmpty()) {
      arguments.axes << words.takeFirst();
    } else if (arguments.folder.empty()) {
      arguments.folder = to_path(word);
    } else {
      arguments.workloads.push_back(word.toStdString());
    }
  }
  if (!arguments.folder.empty()) return arguments;
  throw Error(ErrorKind::bad_input,
              "usage: window_run_bench OUT_DIR [--size WxH] [--dark] [--a-a] WORKLOAD... [-a AXIS=V,V]...");
}

/// Checks the condition every 2 ms, from within a real event loop.
void spin_until(const std::function<bool()>& is_done) {
  QEventLoop loop;
  QTimer timer;
  timer.setTimerType(Qt::PreciseTimer);
  QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
    if (is_done()) loop.quit();
  });
  timer.start(2);
  loop.exec();
}

void throw_any_error_notice(const MainWindow& window) {
  const auto* notice = window.findChild<QWidget*>("notice_error");
  if (notice) throw Error(ErrorKind::failed, notice->findChild<QLabel*>("notice_text")->text().toStdString());
}

void fill_run_panel(MainWindow& window, const BenchArguments& arguments) {
  spin_until([&] { return !window.findChild<DevicePicker*>()->is_looking(); });
  if (!arguments.workloads.empty()) window.findChild<WorkloadList*>()->choose(arguments.workloads);
  throw_any_error_notice(window);
  for (const QString& axis : arguments.axes) {
    auto* field = window.findChild<QLineEdit*>("axis_" + axis.section('=', 0, 0));
    if (!field) throw Error(ErrorKind::bad_input, "the run panel has no field for " + axis.toStdString());
    field->setText(axis.section('=', 1).replace(",", ", "));
    field->setCursorPosition(0);
  }
}

/// The gaps between turns of the event loop, in milliseconds. Taking a screenshot is not counted.
std::vector<double> watch_run(MainWindow& window, const std::filesystem::path& folder) {
  const auto& monitor = *window.findChild<RunMonitor*>();
  std::vector<double> gaps_ms;
  std::vector<int> percents{60, 30};
  QElapsedTimer gap;
  gap.start();
  spin_until([&] {
    gaps_ms.push_back(static_cast<double>(gap.nsecsElapsed()) / 1e6);
    const RunProgress& progress = monitor.progress();
    if (!percents.empty() && progress.total > 0 && progress.done * 100 >= progress.total * percents.back()) {
      window.grab().save(path_text(folder / fmt::format("window-{}.png", percents.back())));
      percents.pop_back();
    }
    gap.restart();
    return !monitor.is_running();
  });
  return gaps_ms;
}

void run_window_bench(const BenchArguments& arguments) {
  std::filesystem::create_directories(arguments.folder);
  const TemporaryFolder home;
  const auto shown = show_window(home);
  MainWindow& window = *shown;
  set_theme(arguments.is_dark ? ThemeKind::dark : ThemeKind::light);
  window.resize(arguments.size);
  fill_run_panel(window, arguments);

  QElapsedTimer clock;
  clock.start();
  QTimer::singleShot(0, window.findChild<QPushButton*>(arguments.is_a_a ? "run_a_a" : "run"),
                     &QPushButton::click);
  std::vector<double> gaps_ms = watch_run(window, arguments.folder);
  const double wall_s = static_cast<double>(clock.restart()) / 1000;
  spin_until([&] { return clock.elapsed() > 1000; });
  window.grab().save(path_text(arguments.folder / "window-end.png"));
  const Dataset& data = window.session().data();
  save_dataset(data, arguments.folder / "run.kscope");

  std::ranges::sort(gaps_ms);
  fmt::print("{}\n", window.findChild<QLabel*>("status_summary")->text().toStdString());
  fmt::print("verified: {} of {}\n", std::ranges::count(data.measurements, true, &Measurement::verified),
             data.measurements.size());
  fmt::print("wall time: {:.2f} s\n", wall_s);
  fmt::print("longest GUI-thread stall: {:.1f} ms (99.9th percentile {:.1f} ms; {} of {} turns over 50 ms)\n",
             gaps_ms.back(), quantile_of_sorted(gaps_ms, 0.999),
             std::ranges::count_if(gaps_ms, [](double ms) { return ms > 50; }), gaps_ms.size());
  throw_any_error_notice(window);
}

}  // namespace
}  // namespace ks::bench

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  try {
    ks::bench::run_window_bench(ks::bench::parse_bench_arguments(QApplication::arguments()));
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
}
