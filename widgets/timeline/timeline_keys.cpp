#include "widgets/timeline/timeline_keys.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QToolTip>
#include <cmath>

#include "engine/analysis/timeline/dispatch_text.h"
#include "widgets/controls/qt_text.h"

namespace ks {

TimelineKeys::TimelineKeys(TimelineCanvas& canvas) : QObject(&canvas), canvas_(canvas) {
  canvas.installEventFilter(this);
  canvas.setAccessibleDescription(help());
  glide_timer_.setInterval(16);
  connect(&glide_timer_, &QTimer::timeout, this, &TimelineKeys::glide);
}

QString TimelineKeys::help() {
  return "Wheel, W, S: zoom at the pointer\n"
         "Drag, A, D: pan\n"
         "Shift+wheel, Up, Down: scroll the lanes\n"
         "Shift+drag, or drag on the ruler: select a span\n"
         "Click: select a dispatch, a range or an idle gap\n"
         "Left, Right: select the previous or next dispatch\n"
         "Double click, F: zoom to the selection\n"
         "M: select the span of the selected dispatch\n"
         "Home, 0: show all\n"
         "End: go to the end, and follow a live run\n"
         "/: search; N, Shift+N: next or previous match\n"
         "Ctrl+C: copy the whole name\n"
         "Esc: clear the selection";
}

bool TimelineKeys::eventFilter(QObject* /*watched*/, QEvent* event) {
  const auto key = [&] { return static_cast<QKeyEvent*>(event); };
  switch (event->type()) {
    case QEvent::ShortcutOverride: event->setAccepted(outranks_shortcuts(*key())); return event->isAccepted();
    case QEvent::KeyPress: return press(*key());
    case QEvent::KeyRelease: return !key()->isAutoRepeat() && held_.erase(key()->key()) > 0;
    case QEvent::FocusOut: held_.clear(); return false;
    default: return false;
  }
}

bool TimelineKeys::outranks_shortcuts(const QKeyEvent& event) const {
  const Scene scene = canvas_.scene();
  if (event.matches(QKeySequence::Copy)) return scene.selected_row.has_value();
  return event.key() == Qt::Key_Escape && (scene.selected_row || scene.span);
}

bool TimelineKeys::press(const QKeyEvent& event) {
  constexpr double seconds_of_a_tap = 0.05;
  const Scene scene = canvas_.scene();
  if (event.matches(QKeySequence::Copy) && scene.selected_row) {
    QApplication::clipboard()->setText(to_qt(whole_name_of(scene.table(), *scene.selected_row)));
    return true;
  }
  if (event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) return false;
  const bool has_shift = event.modifiers().testFlag(Qt::ShiftModifier);
  switch (event.key()) {
    case Qt::Key_W:
    case Qt::Key_A:
    case Qt::Key_S:
    case Qt::Key_D:
      if (event.isAutoRepeat()) break;
      held_.insert(event.key());
      move(event.key(), seconds_of_a_tap);
      since_glide_.start();
      glide_timer_.start();
      break;
    case Qt::Key_Plus:
    case Qt::Key_Equal: canvas_.zoom(0.5, 0.5); break;
    case Qt::Key_Minus: canvas_.zoom(2, 0.5); break;
    case Qt::Key_Left: select_neighbour(-1); break;
    case Qt::Key_Right: select_neighbour(1); break;
    case Qt::Key_Up: canvas_.scroll_by(-48); break;
    case Qt::Key_Down: canvas_.scroll_by(48); break;
    case Qt::Key_PageUp: canvas_.scroll_by(-scene.plot.height()); break;
    case Qt::Key_PageDown: canvas_.scroll_by(scene.plot.height()); break;
    case Qt::Key_0:
    case Qt::Key_Home: canvas_.fit_all(); break;
    case Qt::Key_End: canvas_.go_to_end(); break;
    case Qt::Key_F:
      if (const auto span = scene.span ? scene.span : selected_dispatch_span()) canvas_.zoom_to(*span);
      break;
    case Qt::Key_M: canvas_.set_span(selected_dispatch_span()); break;
    case Qt::Key_Slash: emit search_requested(); break;
    case Qt::Key_N:
    case Qt::Key_F3: emit step_requested(has_shift ? -1 : 1); break;
    case Qt::Key_Escape:
      canvas_.set_span(std::nullopt);
      canvas_.select_row(std::nullopt);
      break;
    default: return false;
  }
  canvas_.set_hovered_row(std::nullopt);
  QToolTip::hideText();
  return true;
}

void TimelineKeys::move(int key, double seconds) {
  constexpr double zoom_per_second = 40;
  constexpr double widths_per_second = 1.2;
  if (key == Qt::Key_A || key == Qt::Key_D) {
    canvas_.set_view(canvas_.view().panned((key == Qt::Key_D ? seconds : -seconds) * widths_per_second));
    return;
  }
  const double pointer = canvas_.scene().fraction_at(canvas_.mapFromGlobal(QCursor::pos()).x());
  canvas_.zoom(std::pow(zoom_per_second, key == Qt::Key_S ? seconds : -seconds),
               canvas_.underMouse() ? std::clamp(pointer, 0.0, 1.0) : 0.5);
}

void TimelineKeys::glide() {
  const double seconds = std::min(static_cast<double>(since_glide_.restart()) / 1000, 0.1);
  for (const int key : held_) move(key, seconds);
  if (held_.empty()) glide_timer_.stop();
}

void TimelineKeys::select_neighbour(int direction) {
  const Scene scene = canvas_.scene();
  std::optional<TrackPlace> place =
      scene.selected_row ? scene.index.find(scene.table(), *scene.selected_row) : std::nullopt;
  if (place) {
    place->position += direction;
  } else {
    // With nothing selected, the first dispatch in view is where the keyboard starts.
    const auto bands = scene.layout.bands_between(scene.scroll, scene.layout.height());
    const auto band = std::ranges::find_if(bands, [](const Band& candidate) { return !candidate.counter; });
    if (band == bands.end()) return;
    place = {
        band->lane, 0,
        scene.index.tracks(band->lane)[0].count_beginning_before(scene.table(), scene.view.span().begin)};
  }
  const Track& track = scene.index.tracks(place->lane)[place->depth];
  if (place->position >= track.size()) return;
  const RowIndex row = track.at(scene.table(), place->position).begin_row;
  canvas_.select_row(row);
  canvas_.reveal(row);
}

std::optional<TimeSpan> TimelineKeys::selected_dispatch_span() const {
  const Scene scene = canvas_.scene();
  if (!scene.selected_row) return std::nullopt;
  return scene.span_of(*scene.selected_row);
}

}  // namespace ks
