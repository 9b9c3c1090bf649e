#include "tests/app/window/window_test.h"

#include <fmt/format.h>

#include <QClipboard>
#include <QFileDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTableView>

#include "app/window/common/path_text.h"
#include "app/window/run_window.h"
#include "app/window/workspace/workspace.h"
#include "engine/store/store.h"

namespace ks::test {
namespace {

int column_titled(const QTableView& table, const QString& heading) {
  for (int column = 0; column < table.model()->columnCount(); ++column) {
    if (table.model()->headerData(column, Qt::Horizontal).toString() == heading) return column;
  }
  throw std::runtime_error("no column is headed " + heading.toStdString());
}

}  // namespace

void WindowTest::SetUp() {
  qputenv("XDG_STATE_HOME", path("state").c_str());
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, path_text(path("config")));
  QApplication::clipboard()->clear();
  start_window();
}

void WindowTest::start_window() {
  window_.reset();
  prepare_application();
  window_ = std::make_unique<MainWindow>();
  if (!QSettings().contains("layout/window")) window_->resize(1600, 1000);
  window_->show();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window_.get()));
}

void WindowTest::wait_until(const std::function<bool()>& condition, const std::string& what) {
  constexpr int patience_ms = 120'000;
  if (!QTest::qWaitFor(condition, patience_ms)) throw std::runtime_error("waited in vain for " + what);
}

QWidget* WindowTest::visible(const QString& name) {
  QWidget* modal = QApplication::activeModalWidget();
  for (QWidget* widget : (modal ? modal : window_.get())->findChildren<QWidget*>(name)) {
    if (widget->isVisible()) return widget;
  }
  return nullptr;
}

void WindowTest::click(const QString& name) {
  QWidget& widget = find(name);
  const bool is_tick_box = widget.inherits("QCheckBox");
  QTest::mouseClick(&widget, Qt::LeftButton, {}, is_tick_box ? QPoint(8, widget.height() / 2) : QPoint());
}

void WindowTest::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window_.get();
  top->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(top));
  QTest::keyClick(top->focusWidget() ? top->focusWidget() : top, key, modifiers);
}

void WindowTest::type(const QString& name, const QString& text) {
  QWidget& field = find(name);
  field.setFocus();
  QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(&field, Qt::Key_Backspace);
  QTest::keyClicks(&field, text);
}

void WindowTest::choose_path(const std::filesystem::path& chosen) {
  const auto dialog = [] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()); };
  wait_until([&] { return dialog() != nullptr; }, "a file dialog");
  auto* field = dialog()->findChild<QLineEdit*>("fileNameEdit");
  field->setText(path_text(chosen));
  QTest::keyClick(field, Qt::Key_Return);
}

void WindowTest::paste(const std::string& text) {
  QApplication::clipboard()->setText(QString::fromStdString(text));
  press(Qt::Key_V, Qt::ControlModifier);
}

void WindowTest::open_file(const std::filesystem::path& file) {
  press(Qt::Key_O, Qt::ControlModifier);
  choose_path(file);
  wait_until([&] { return title().starts_with(file.filename().string()); }, "the file to open");
}

std::string WindowTest::label(const QString& name) {
  return find<QLabel>(name).text().toStdString();
}

std::string WindowTest::notice(const QString& topic) {
  return find("notice_" + topic).findChild<QLabel*>("notice_text")->text().toStdString();
}

std::string WindowTest::current_view() {
  return std::string(window_->findChild<Workspace*>()->current_view_name());
}

std::vector<std::string> WindowTest::column(const QString& heading, const QString& table) {
  const auto& view = find<QTableView>(table);
  const int position = column_titled(view, heading);
  std::vector<std::string> cells(view.model()->rowCount());
  for (std::size_t row = 0; row < cells.size(); ++row) {
    cells[row] = view.model()->index(static_cast<int>(row), position).data().toString().toStdString();
  }
  return cells;
}

void WindowTest::wait_for_rows(int count) {
  const auto& table = find<QTableView>("results");
  wait_until([&] { return table.model()->rowCount() == count; }, fmt::format("{} rows", count));
}

void WindowTest::click_row(int row, Qt::KeyboardModifiers modifiers) {
  auto& table = find<QTableView>("results");
  QTest::mouseClick(table.viewport(), Qt::LeftButton, modifiers,
                    table.visualRect(table.model()->index(row, 0)).center());
}

void WindowTest::click_heading(const QString& heading) {
  const auto& table = find<QTableView>("results");
  const int x = table.horizontalHeader()->sectionViewportPosition(column_titled(table, heading)) + 15;
  QTest::mouseClick(table.horizontalHeader()->viewport(), Qt::LeftButton, {}, {x, 8});
}

Dataset offset_results() {
  Dataset results{.format = "kscope", .devices = {{.name = "Test device"}}};
  for (const auto& [benchmark, base_s] : {std::pair("scan", 20e-6), {"select", 8e-6}}) {
    for (const auto& [elements, size_factor] : {std::pair("65536", 1), {"1048576", 10}}) {
      for (const auto& [offset, offset_factor] : {std::pair("I32", 1.0), {"I64", 1.5}}) {
        results.measurements.push_back({.benchmark = benchmark,
                                        .device = "Test device",
                                        .axes = {{"OffsetT", offset}, {"Elements", elements}},
                                        .time_s = base_s * size_factor * offset_factor});
      }
    }
  }
  return results;
}

void OpenStudyTest::SetUp() {
  WindowTest::SetUp();
  save_dataset(offset_results(), path("study.kscope"));
  open_file(path("study.kscope"));
  wait_for_rows(8);
}

std::string nvbench_table_text(double time_factor) {
  std::string text =
      "## reduce\n\n### [0] Test device\n\n"
      "| T{ct} | Elements{io} | Samples | CPU Time | Noise | GPU Time | Noise |\n"
      "|-------|--------------|---------|----------|-------|----------|-------|\n";
  double time_us = 10 * time_factor;
  for (const char* type : {"I32", "F64"}) {
    for (const char* elements : {"2^16 = 65536", "2^20 = 1048576"}) {
      text += fmt::format("| {} | {} | 900x | {:.3f} us | 2.00% | {:.3f} us | 0.50% |\n", type, elements,
                          time_us + 5, time_us);
      time_us *= 2;
    }
  }
  return text;
}

}  // namespace ks::test
