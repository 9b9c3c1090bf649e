// Exports pictures and reports from the real window, for the bundled recording and for a huge trace, and
// reports the longest stall of the GUI thread in each.
//   QT_QPA_PLATFORM=offscreen window_export_bench [DISPATCHES]
#include <QFileDialog>
#include <QLineEdit>
#include <QPushButton>

#include "tests/bench/timeline_workload.h"
#include "tests/bench/window_stalls.h"

namespace ks::bench {
namespace {

/// From the moment that the file is chosen, since Qt's own dialog is slow to open.
void time_export(MainWindow& window, const char* action, const std::filesystem::path& file) {
  window.findChild<QAction*>(action)->trigger();
  if (QApplication::activeModalWidget()->findChild<QPushButton*>("to_file")) {
    static_cast<QDialog*>(QApplication::activeModalWidget())->accept();
  }
  auto* dialog = static_cast<QDialog*>(QApplication::activeModalWidget());
  dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path_text(file));
  QApplication::processEvents();
  time_step({"  " + file.filename().string(), [&] { dialog->accept(); },
             [&] { return exists(file) || window.findChild<QWidget*>("notice_error"); }});
  if (!exists(file)) throw std::runtime_error(file.string() + " was not written");
}

void time_exports(MainWindow& window, Dataset data, const char* view_name) {
  const TemporaryFolder folder;
  window.session().open(std::move(data), {.files = {view_name}});
  window.findChild<QAction*>(QString("action_view_") + view_name)->trigger();
  window.findChild<View*>(QString("view_") + view_name)->settle();
  for (const char* name : {"chart.png", "chart.svg", "chart.pdf"}) {
    time_export(window, "action_export_view", folder / name);
  }
  time_step({"  copy as an image", [&] { window.findChild<QAction*>("action_copy_image")->trigger(); }});
  for (const char* name : {"report.html", "report.pdf"}) time_export(window, "action_report", folder / name);
}

}  // namespace
}  // namespace ks::bench

int main(int argc, char** argv) try {
  using namespace ks;
  const QApplication application(argc, argv);
  const std::size_t count = QApplication::arguments().value(1, "10000000").toULongLong();
  const TemporaryFolder home;
  const auto window = bench::show_window(home);
  fmt::print("The bundled recording, impact view\n");
  bench::time_exports(*window, load({demo_recording()}), "impact");
  fmt::print("{} dispatches, timeline view\n", count);
  bench::time_exports(*window, bench::TraceGenerator().next(count), "timeline");
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
