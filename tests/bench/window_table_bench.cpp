// Opens, sorts, filters, scrolls and selects a very large results table in the real window, and reports the
// longest stall of the GUI thread in each step.
//   QT_QPA_PLATFORM=offscreen window_table_bench [ROWS]
#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QEventLoop>
#include <QHeaderView>
#include <QLineEdit>
#include <QSettings>
#include <algorithm>
#include <random>

#include "app/window/common/path_text.h"
#include "app/window/main_window.h"
#include "app/window/run_window.h"
#include "app/window/workspace/results_table.h"
#include "engine/base/files.h"

namespace ks {
namespace {

Dataset synthetic_results(int rows) {
  Dataset data;
  std::mt19937 random(1);
  std::uniform_real_distribution<double> time_s(1e-5, 2e-5);
  for (int row = 0; row < rows; ++row) {
    data.measurements.push_back(
        {.benchmark = fmt::format("synthetic_{}", row / 2 % 5),
         .axes = {{"OffsetT", row % 2 == 0 ? "I32" : "I64"}, {"Elements", std::to_string(row / 10 + 1)}},
         .time_s = time_s(random)});
  }
  return data;
}

/// Runs the event loop from `act` until `is_done` and half a second more, so that painting is counted.
void time_step(const char* name, const std::function<void()>& act, const std::function<bool()>& is_done) {
  QElapsedTimer total;
  QElapsedTimer gap;
  qint64 longest_ms = 0;
  std::optional<qint64> done_ms;
  QEventLoop loop;
  QTimer timer;
  QObject::connect(&timer, &QTimer::timeout, &loop, [&] {
    longest_ms = std::max(longest_ms, gap.restart());
    if (!done_ms && is_done()) done_ms = total.elapsed();
    if (done_ms && total.elapsed() > *done_ms + 500) loop.quit();
  });
  total.start();
  gap.start();
  act();
  timer.start(2);
  loop.exec();
  fmt::print("{:<12} shown after {:>5} ms, longest stall {:>4} ms\n", name, done_ms.value_or(0), longest_ms);
}

void run_table_bench(int rows) {
  const TemporaryFolder home;
  qputenv("XDG_STATE_HOME", home.path().c_str());
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path_text(home.path()));
  prepare_application();
  MainWindow window;
  window.resize(1920, 1080);
  window.show();
  QApplication::processEvents();
  auto& table = *window.findChild<ResultsTable*>();
  bool has_changed = false;
  QObject::connect(&table.results(), &ResultsModel::rows_changed,
                   [&] { has_changed = table.model()->rowCount() > 0; });
  const auto has_new_rows = [&] { return std::exchange(has_changed, false); };
  const auto at_once = [] { return true; };

  Dataset data = synthetic_results(rows);
  fmt::print("{} rows\n", rows);
  time_step(
      "open", [&] { window.session().open(std::move(data), {.files = {"synthetic"}}); }, has_new_rows);
  time_step(
      "sort", [&] { emit table.horizontalHeader()->sectionClicked(3); }, has_new_rows);
  time_step(
      "scroll", [&] { table.scrollToBottom(); }, at_once);
  time_step(
      "select one", [&] { table.selectRow(rows - 1); }, at_once);
  time_step(
      "select all", [&] { table.selectAll(); }, at_once);
  time_step(
      "filter", [&] { window.findChild<QLineEdit*>("filter")->setText("synthetic_3"); }, has_new_rows);
  time_step(
      "close", [&] { window.session().close(); }, at_once);
}

}  // namespace
}  // namespace ks

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  const int rows = QApplication::arguments().value(1, "1000000").toInt();
  ks::run_table_bench(std::max(rows, 10));
}
