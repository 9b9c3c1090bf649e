// What the keys do on the timeline.
#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>
#include <set>

#include "widgets/timeline/timeline_canvas.h"

class QKeyEvent;

namespace ks {

class TimelineKeys : public QObject {
  Q_OBJECT

 public:
  /// The canvas owns it.
  explicit TimelineKeys(TimelineCanvas& canvas);

  /// Every key and gesture, one a line.
  static QString help();

 signals:
  void search_requested();
  /// 1 for the next match and -1 for the previous.
  void step_requested(int direction);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  bool press(const QKeyEvent& event);
  bool outranks_shortcuts(const QKeyEvent& event) const;
  void move(int key, double seconds);
  void glide();
  void select_neighbour(int direction);
  std::optional<TimeSpan> selected_dispatch_span() const;

  TimelineCanvas& canvas_;
  /// W, A, S and D move smoothly for as long as they are held, whatever the keyboard's repeat rate.
  std::set<int> held_;
  QTimer glide_timer_;
  QElapsedTimer since_glide_;
};

}  // namespace ks
