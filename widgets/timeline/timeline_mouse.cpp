#include "widgets/timeline/timeline_mouse.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QMouseEvent>
#include <QToolTip>
#include <cmath>

#include "engine/analysis/timeline/dispatch_text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/timeline/hit_test.h"

namespace ks {
namespace {

TimeSpan span_between(Nanoseconds a, Nanoseconds b) {
  return {std::min(a, b), std::max(a, b)};
}

std::optional<TimeSpan> span_of_hit(const Scene& scene, const TimelineHit& hit) {
  if (hit.row) return scene.span_of(*hit.row);
  if (hit.host_event) return scene.of_host().span_of(*hit.host_event);
  return hit.idle_gap;
}

}  // namespace

TimelineMouse::TimelineMouse(TimelineCanvas& canvas) : QObject(&canvas), canvas_(canvas) {
  canvas.installEventFilter(this);
}

bool TimelineMouse::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto point = [&] { return static_cast<QSinglePointEvent*>(event)->position().toPoint(); };
  switch (event->type()) {
    case QEvent::MouseButtonPress: press(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseButtonRelease: release(point()); return true;
    case QEvent::MouseButtonDblClick: double_click(point()); return true;
    case QEvent::MouseMove: drag_ == Drag::none ? hover(point()) : drag(point()); return true;
    case QEvent::Wheel: turn_wheel(*static_cast<QWheelEvent*>(event)); return true;
    case QEvent::ContextMenu: show_menu(static_cast<QContextMenuEvent*>(event)->pos()); return true;
    case QEvent::NativeGesture: {
      const auto& gesture = *static_cast<QNativeGestureEvent*>(event);
      if (gesture.gestureType() != Qt::ZoomNativeGesture) return false;
      canvas_.zoom(std::exp(-gesture.value()), canvas_.scene().fraction_at(gesture.position().x()));
      return true;
    }
    case QEvent::Leave: end_hover(); return false;
    default: return false;
  }
}

void TimelineMouse::press(const QMouseEvent& event) {
  if (event.button() != Qt::LeftButton && event.button() != Qt::MiddleButton) return;
  const Scene scene = canvas_.scene();
  pressed_at_ = last_point_ = event.position().toPoint();
  has_moved_ = false;
  end_hover();
  const bool is_over_time = pressed_at_.x() >= scene.plot.x();
  if (is_over_time && pressed_at_.y() < OverviewStrip::height) {
    const QRect window = OverviewStrip::window(scene);
    const bool is_on_window =
        window.adjusted(-3, -9, 3, 9).contains(pressed_at_) && window.width() < scene.plot.width();
    drag_ = is_on_window ? Drag::move_overview : Drag::select_in_overview;
    pressed_time_ = OverviewStrip::time_at(scene, pressed_at_.x());
    return;
  }
  const bool selects = pressed_at_.y() < scene.plot.y() || event.modifiers().testFlag(Qt::ShiftModifier);
  drag_ = is_over_time && selects ? Drag::select_span : Drag::pan;
  pressed_time_ = scene.time_at(pressed_at_.x());
}

void TimelineMouse::drag(QPoint point) {
  has_moved_ = has_moved_ || (point - pressed_at_).manhattanLength() >= 4;
  if (!has_moved_) return;
  const Scene scene = canvas_.scene();
  const QPoint moved = point - std::exchange(last_point_, point);
  const double fraction = static_cast<double>(moved.x()) / scene.plot.width();
  const double x = std::clamp(point.x(), scene.plot.x(), scene.plot.right() + 1);
  switch (drag_) {
    case Drag::pan:
      canvas_.setCursor(Qt::ClosedHandCursor);
      if (moved.x() != 0) canvas_.set_view(scene.view.panned(-fraction));
      canvas_.scroll_by(-moved.y());
      break;
    case Drag::select_span: canvas_.set_span(span_between(pressed_time_, scene.time_at(x))); break;
    case Drag::move_overview:
      canvas_.set_view(scene.view.panned(fraction * Viewport::fitting(scene.index.extent()).length_ns() /
                                         scene.view.length_ns()));
      break;
    case Drag::select_in_overview:
      if (x != pressed_at_.x())
        canvas_.set_view(Viewport::around(span_between(pressed_time_, OverviewStrip::time_at(scene, x))));
      break;
    case Drag::none: break;
  }
}

void TimelineMouse::release(QPoint point) {
  if (drag_ == Drag::none) return;
  drag(point);
  if (!has_moved_) click(point);
  drag_ = Drag::none;
  canvas_.unsetCursor();
}

void TimelineMouse::click(QPoint point) {
  const Scene scene = canvas_.scene();
  if (drag_ == Drag::move_overview || drag_ == Drag::select_in_overview) {
    canvas_.set_view(scene.view.placing(pressed_time_, 0.5));
    return;
  }
  const TimelineHit hit = hit_test(scene, point);
  if (hit.is_on_label) {
    if (hit.band->is_heading()) canvas_.toggle_device(hit.band->collapse_key());
    return;
  }
  if (const auto launched = hit.host_event
                                ? first_launch_of(scene.data.host, static_cast<HostEventId>(*hit.host_event))
                                : std::nullopt) {
    canvas_.select_row(launched);
    return;
  }
  // A range stands for the work under it, so a click gives that work's statistics.
  const bool is_range = hit.row && scene.table().activity(scene.table()[*hit.row]) == Activity::range;
  if (is_range || !hit.row) canvas_.set_span(span_of_hit(scene, hit));
  canvas_.select_row(hit.row);
}

void TimelineMouse::double_click(QPoint point) {
  const Scene scene = canvas_.scene();
  const TimelineHit hit = hit_test(scene, point);
  end_hover();
  if (const auto span = span_of_hit(scene, hit)) {
    canvas_.zoom_to(*span);
  } else if (point.y() < scene.plot.y()) {
    canvas_.fit_all();
  }
}

void TimelineMouse::hover(QPoint point) {
  const Scene scene = canvas_.scene();
  const TimelineHit hit = hit_test(scene, point);
  canvas_.set_hovered_row(hit.row);
  const bool is_on_ruler =
      point.x() >= scene.plot.x() && point.y() >= OverviewStrip::height && point.y() < scene.plot.y();
  canvas_.setCursor(is_on_ruler ? Qt::IBeamCursor : Qt::ArrowCursor);
  QToolTip::showText(canvas_.mapToGlobal(point), plain_tooltip(describe_hit(scene, hit, point)), &canvas_);
}

void TimelineMouse::end_hover() {
  canvas_.set_hovered_row(std::nullopt);
  QToolTip::hideText();
}

void TimelineMouse::turn_wheel(const QWheelEvent& event) {
  const Scene scene = canvas_.scene();
  const QPointF notches = QPointF(event.angleDelta()) / QWheelEvent::DefaultDeltasPerStep;
  const bool is_sideways = std::abs(notches.x()) > std::abs(notches.y());
  const double amount = is_sideways ? notches.x() : notches.y();
  end_hover();
  if (event.modifiers().testFlag(Qt::ShiftModifier) || event.position().x() < scene.plot.x()) {
    canvas_.scroll_by(qRound(-60 * amount));
  } else if (is_sideways) {
    canvas_.set_view(scene.view.panned(-0.1 * amount));
  } else {
    canvas_.zoom(std::pow(0.7, amount), scene.fraction_at(event.position().x()));
  }
}

void TimelineMouse::show_menu(QPoint point) {
  const Scene scene = canvas_.scene();
  const TimelineHit hit = hit_test(scene, point);
  auto* menu = new QMenu(&canvas_);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto add_copy = [&](const char* label, const std::string& text) {
    menu->addAction(label, [text] { QApplication::clipboard()->setText(to_qt(text)); });
  };
  if (hit.row) {
    add_copy("Copy &name", whole_name_of(scene.table(), *hit.row));
    add_copy("Copy &details", describe_hit(scene, hit, point));
  }
  if (const auto span = span_of_hit(scene, hit)) {
    menu->addAction("&Zoom to this", [this, span] { canvas_.zoom_to(*span); });
    menu->addAction("&Select its span", [this, span] { canvas_.set_span(span); });
    menu->addSeparator();
  }
  if (scene.span)
    menu->addAction("Zoom to the selected s&pan", [this, span = *scene.span] { canvas_.zoom_to(span); });
  menu->addAction("Select what is in &view", [this] { canvas_.set_span(canvas_.view().span()); });
  menu->addAction("Show &all", [this] { canvas_.fit_all(); });
  menu->popup(canvas_.mapToGlobal(point));
}

}  // namespace ks
