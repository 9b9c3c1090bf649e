// What the mouse and the touchpad do on the timeline.
#pragma once

#include <QObject>
#include <QPoint>

#include "widgets/timeline/timeline_canvas.h"

class QMouseEvent;
class QWheelEvent;

namespace ks {

class TimelineMouse : public QObject {
 public:
  /// The canvas owns it.
  explicit TimelineMouse(TimelineCanvas& canvas);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  enum class Drag { none, pan, select_span, move_overview, select_in_overview };

  void press(const QMouseEvent& event);
  void drag(QPoint point);
  void release(QPoint point);
  void click(QPoint point);
  void double_click(QPoint point);
  void hover(QPoint point);
  void turn_wheel(const QWheelEvent& event);
  void show_menu(QPoint point);
  void end_hover();

  TimelineCanvas& canvas_;
  Drag drag_ = Drag::none;
  bool has_moved_ = false;
  QPoint pressed_at_;
  QPoint last_point_;
  Nanoseconds pressed_time_ = 0;
};

}  // namespace ks
