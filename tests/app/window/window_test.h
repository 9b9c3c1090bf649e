// A real window with its own settings and state folder, and the means to use it as a person would.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QApplication>
#include <QTest>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "app/window/main_window.h"
#include "engine/base/files.h"

namespace ks::test {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class WindowTest : public testing::Test {
 protected:
  void SetUp() override;

  /// Drops any earlier window without closing it, as a crash would.
  void start_window();
  MainWindow& window() { return *window_; }
  const Dataset& data() { return window_->session().data(); }
  std::filesystem::path path(const std::string& name) const { return home_ / name; }

  /// Runs the event loop until the condition holds. Throws if it takes too long, which fails the test.
  static void wait_until(const std::function<bool()>& condition, const std::string& what);

  /// The visible widget of that name, or null.
  QWidget* visible(const QString& name);
  /// Waits for the widget to be visible.
  template <class Widget = QWidget>
  Widget& find(const QString& name) {
    wait_until([&] { return visible(name) != nullptr; }, name.toStdString());
    return dynamic_cast<Widget&>(*visible(name));
  }

  void click(const QString& name);
  /// To whatever has the focus.
  void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
  /// Replaces the field's text.
  void type(const QString& name, const QString& text);
  /// Types the path into the file dialog that is open, and accepts it.
  static void choose_path(const std::filesystem::path& chosen);
  void paste(const std::string& text);
  /// With Ctrl+O, and waits until it is shown.
  void open_file(const std::filesystem::path& file);

  std::string title() { return window_->windowTitle().toStdString(); }
  std::string label(const QString& name);
  /// Waits for the notice.
  std::string notice(const QString& topic);
  std::string current_view();
  /// The cells that a table shows under a heading.
  std::vector<std::string> column(const QString& heading, const QString& table = "results");
  void wait_for_rows(int count);
  void click_row(int row, Qt::KeyboardModifiers modifiers = {});
  void click_heading(const QString& heading);

 private:
  TemporaryFolder home_;
  std::unique_ptr<MainWindow> window_;
};

/// Two benchmarks at two sizes with I32 and I64 offsets. I64 takes 1.5 times as long.
Dataset offset_results();

/// The window with those results open, from study.kscope.
class OpenStudyTest : public WindowTest {
 protected:
  void SetUp() override;
};

/// An nvbench table of four rows, as it is pasted from a pull request.
std::string nvbench_table_text(double time_factor = 1);

}  // namespace ks::test
