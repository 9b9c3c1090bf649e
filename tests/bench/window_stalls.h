// The real window with settings of its own, and a watch on how long its GUI thread ever stalls.
#pragma once

#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QSettings>
#include <QTimer>
#include <algorithm>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>

#include "app/window/common/path_text.h"
#include "app/window/main_window.h"
#include "app/window/run_window.h"
#include "engine/base/files.h"

namespace ks::bench {

inline std::unique_ptr<MainWindow> show_window(const TemporaryFolder& home) {
  qputenv("XDG_STATE_HOME", home.path().c_str());
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path_text(home.path()));
  prepare_application();
  auto window = std::make_unique<MainWindow>();
  window->resize(1920, 1080);
  window->show();
  QApplication::processEvents();
  return window;
}

struct Step {
  std::string name;
  std::function<void()> act;
  std::function<bool()> is_done = [] { return true; };
};

/// Runs the event loop until the step is done and half a second more, so that painting is counted.
inline void time_step(const Step& step) {
  QElapsedTimer total;
  QElapsedTimer gap;
  qint64 longest_ms = 0;
  std::optional<qint64> done_ms;
  QEventLoop loop;
  QTimer timer;
  QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
    longest_ms = std::max(longest_ms, gap.restart());
    if (!done_ms && step.is_done()) done_ms = total.elapsed();
    if (done_ms && total.elapsed() > *done_ms + 500) loop.quit();
  });
  total.start();
  gap.start();
  step.act();
  timer.start(2);
  loop.exec();
  fmt::print("{:<28} done after {:>5} ms, longest stall {:>4} ms\n", step.name, done_ms.value_or(0),
             longest_ms);
  std::fflush(stdout);
}

}  // namespace ks::bench
