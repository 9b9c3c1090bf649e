// The drawn timeline, and what is in view or selected on it. TimelineMouse and TimelineKeys steer it.
#pragma once

#include <QWidget>
#include <optional>
#include <set>

#include "widgets/timeline/painting/overview_strip.h"
#include "widgets/timeline/painting/scene.h"
#include "widgets/timeline/timeline_source.h"

class QScrollBar;

namespace ks {

class TimelineSketch;

class TimelineCanvas : public QWidget {
  Q_OBJECT

 public:
  explicit TimelineCanvas(TimelineSource& source, QWidget* parent = nullptr);

  /// Valid until the data or the canvas next changes.
  Scene scene() const;
  /// Draws the sketch just where the canvas would draw its dispatches.
  void paint_sketch(QPainter& painter, const TimelineSketch& sketch) const;

  const Viewport& view() const { return view_; }
  /// Stops following, unless all is then in view.
  void set_view(const Viewport& view);
  /// Goes on following, with the newest work as the anchor.
  void zoom(double factor, double anchor);
  /// Both start following.
  void fit_all();
  void go_to_end();
  void zoom_to(TimeSpan span);
  /// Scrolls and zooms as little as will show the dispatch clearly.
  void reveal(std::size_t row);
  void scroll_to_lane_of(std::size_t row);
  void scroll_by(int pixels);
  /// Takes a heading's Band::collapse_key().
  void toggle_device(std::size_t device);

  /// Whether the newest work is kept in view as it arrives.
  bool is_following() const { return is_following_; }
  void set_following(bool is_following);
  void set_by_template(bool by_template);
  void set_highlight(Highlight highlight);
  void set_hovered_row(std::optional<std::size_t> row);

  const std::optional<TimeSpan>& span() const { return span_; }
  void set_span(std::optional<TimeSpan> span);
  /// Selects the dispatch and its measurement in the document.
  void select_row(std::optional<std::size_t> row);

 signals:
  void view_changed();
  void span_changed();
  void following_changed(bool is_following);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  QSize room_for_bands() const;
  QRect plot_for(const LaneLayout& layout) const;
  void forget_data();
  void follow_data();
  void lay_out();
  void show_view(const Viewport& view);

  TimelineSource& source_;
  QScrollBar* scroll_bar_;
  LaneLayout layout_;
  mutable NameStyles styles_;
  mutable NameStyles host_styles_;
  OverviewStrip overview_;
  Highlight highlight_;
  std::set<std::size_t> collapsed_;
  Viewport view_;
  std::optional<TimeSpan> span_;
  std::optional<std::size_t> hovered_row_;
  bool shows_all_ = true;
  bool is_following_ = true;
};

}  // namespace ks
