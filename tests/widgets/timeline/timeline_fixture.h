// A shown timeline view, and the gestures and look-ups that its tests share.
#pragma once

#include <gtest/gtest.h>

#include <QApplication>
#include <QLabel>
#include <QTest>
#include <QWheelEvent>

#include "tests/support/trace_builder.h"
#include "widgets/tables/table_view.h"
#include "widgets/timeline/timeline_canvas.h"
#include "widgets/timeline/timeline_view.h"

namespace ks::test {

class TimelineFixture : public testing::Test {
 protected:
  /// A trace begins here, so that any time that passes through a double shows.
  static constexpr Nanoseconds start = 1'700'000'000'000'000'001;

  void show(Dataset data) {
    document_.reset(std::move(data));
    view_.resize(1000, 600);
    view_.show();
    view_.settle();
    QApplication::processEvents();
  }

  /// Rows 0 to 3: scan<int> (of measurement 0), sort, scan<long> (of measurement 1) and scan<int> again.
  void show_four_kernels() {
    Dataset data;
    data.measurements = {{.benchmark = "prefix", .axes = {{"T", "I32"}}},
                         {.benchmark = "prefix", .axes = {{"T", "I64"}}}};
    add_dispatch(data, "void lib::scan<int>(int*)", start, start + 1000, {.measurement = MeasurementId{0}});
    add_dispatch(data, "sort", start + 2000, start + 4000, {.queued = start + 1500});
    add_dispatch(data, "void lib::scan<long>(long*)", start + 7000, start + 7500,
                 {.measurement = MeasurementId{1}});
    add_dispatch(data, "void lib::scan<int>(int*)", start + 9000, start + 10'000,
                 {.measurement = MeasurementId{0}});
    show(std::move(data));
  }

  TimelineCanvas& canvas() { return view_.canvas(); }
  template <class Widget>
  Widget& child(const char* name) {
    return *view_.findChild<Widget*>(name);
  }
  std::string text_of(const char* label) {
    view_.settle();
    return child<QLabel>(label).text().toStdString();
  }
  /// One column of the statistics table, counting from the names.
  std::vector<std::string> listed(std::size_t column) {
    view_.settle();
    std::vector<std::string> texts;
    for (const auto& row : child<TableView>("timeline_kernels").table().rows)
      texts.push_back(row[column + 1].text);
    return texts;
  }

  QPoint on_row(std::size_t row) { return canvas().scene().dispatch_rect(row).center(); }
  QPoint at_time(Nanoseconds offset, int y) { return {canvas().scene().x_at(start + offset), y}; }
  QColor color_at(QPoint point) { return canvas().grab().toImage().pixelColor(point); }
  /// Away from the label.
  QColor color_of_row(std::size_t row) {
    return color_at({on_row(row).x(), canvas().scene().dispatch_rect(row).top() + 1});
  }

  void click(QPoint point) { QTest::mouseClick(&canvas(), Qt::LeftButton, {}, point); }
  void press_key(int key, Qt::KeyboardModifiers modifiers = {}) {
    QTest::keyClick(&canvas(), Qt::Key(key), modifiers);
  }
  void move_to(QPoint point, Qt::MouseButtons buttons = {}) {
    QMouseEvent event(QEvent::MouseMove, point, canvas().mapToGlobal(point), Qt::NoButton, buttons, {});
    QApplication::sendEvent(&canvas(), &event);
  }
  void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) {
    QTest::mousePress(&canvas(), Qt::LeftButton, modifiers, from);
    move_to(to, Qt::LeftButton);
    QTest::mouseRelease(&canvas(), Qt::LeftButton, modifiers, to);
  }
  void turn_wheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers = {}) {
    QWheelEvent event(point, canvas().mapToGlobal(point), {}, {0, 120 * notches}, {}, modifiers,
                      Qt::NoScrollPhase, false);
    QApplication::sendEvent(&canvas(), &event);
  }

  Document document_;
  TimelineView view_{document_};
};

}  // namespace ks::test
