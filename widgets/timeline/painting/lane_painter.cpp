#include <QFontMetrics>
#include <QPainter>
#include <algorithm>

#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"
#include "widgets/timeline/painting/band_painters.h"

namespace ks {
namespace {

class TrackPainter {
 public:
  TrackPainter(QPainter& painter, const Scene& scene, Activity activity)
      : painter_(painter),
        scene_(scene),
        activity_(activity),
        colors_(NameStyles::colors(activity == Activity::range ? 0.55 : 0)),
        faded_(NameStyles::colors(0.8)) {
    for (std::size_t i = 0; i < inks_.size(); ++i) inks_[i] = text_color_on(colors_[i]).rgb();
  }

  void paint(BarPainter& bar_painter, const Track& track, const QRect& strip) {
    sample_marks(track, scene_.table(), scene_.view, strip.width(), marks_);
    bars_.clear();
    for (std::size_t i = 0; i < marks_.size(); ++i) {
      const Mark& mark = marks_[i];
      const int next_left = i + 1 < marks_.size() ? marks_[i + 1].left : strip.width();
      const auto& colors = is_faded(mark) ? faded_ : colors_;
      bars_.push_back({mark.left, drawn_right(mark, next_left), strip.height(), colors[color_index(mark)]});
    }
    bar_painter.fill(strip, bars_);
    if (strip.height() >= 8 && track.summary().highest_latency >= 3 * scene_.pixel_ns())
      paint_whiskers(strip);
    if (strip.height() >= 13) paint_labels(strip);
  }

 private:
  /// A lone sliver is widened to be seen, and a wide bar is parted from the one that follows at once.
  static int drawn_right(const Mark& mark, int next_left) {
    const int width = mark.right - mark.left;
    if (width == 1 && next_left - mark.right >= 3) return mark.right + 1;
    return width >= 4 && next_left == mark.right ? mark.right - 1 : mark.right;
  }

  std::size_t color_index(const Mark& mark) const {
    return scene_.styles.color_index(scene_.table(), mark.name);
  }
  bool is_faded(const Mark& mark) const {
    return scene_.highlight.includes && !scene_.highlight.includes(scene_.table()[mark.row]);
  }

  /// Only in the idle time before a bar: in a deep queue, whole whiskers would run through other bars.
  void paint_whiskers(const QRect& strip) {
    constexpr int narrowest_gap = 8;
    int free_from = 0;
    for (const Mark& mark : marks_) {
      const int gap_left = std::exchange(free_from, mark.right);
      if (mark.left - gap_left < narrowest_gap) continue;
      const Nanoseconds queued = scene_.table()[mark.row].queued;
      const QRect bar(strip.x() + mark.left, strip.y(), 1, strip.height());
      if (queued == unknown_time || scene_.x_at(queued) > bar.x() - 3) continue;
      if (scene_.x_at(queued) >= strip.x() + gap_left) {
        paint_latency_whisker(painter_, scene_.x_at(queued), bar, theme().axis);
      } else {
        painter_.fillRect(strip.x() + gap_left, bar.center().y(), mark.left - gap_left, 1, theme().axis);
      }
    }
  }

  /// A tall bar has its duration and configuration on a second line, and a low one its duration at the end.
  void paint_labels(const QRect& strip) {
    constexpr int padding = 4;
    constexpr int duration_width = 64;
    const QFontMetrics metrics = painter_.fontMetrics();
    const int lines = strip.height() >= 38 ? 2 : 1;
    const int top = strip.y() + (strip.height() - lines * metrics.height()) / 2;
    for (const Mark& mark : marks_) {
      const int left = strip.x() + mark.left + padding;
      const int room = mark.right - mark.left - 2 * padding;
      if (room < NameStyles::narrowest_label) continue;
      const bool ends_in_duration = lines == 1 && room > 260;
      const QColor ink = is_faded(mark) ? theme().muted_text : QColor(inks_[color_index(mark)]);
      if (painter_.pen().color() != ink) painter_.setPen(ink);
      painter_.drawStaticText(left, top,
                              scene_.styles.label(scene_.table(), mark.name, activity_,
                                                  room - (ends_in_duration ? duration_width : 0)));
      if (lines == 2) {
        painter_.drawText(left, top + metrics.height() + metrics.ascent(), second_line(mark, room));
      } else if (ends_in_duration) {
        const QString duration = duration_text(mark);
        painter_.drawText(left + room - metrics.horizontalAdvance(duration), top + metrics.ascent(),
                          duration);
      }
    }
  }

  QString duration_text(const Mark& mark) const {
    return to_qt(format_nanoseconds(scene_.table()[mark.row].duration()));
  }

  QString second_line(const Mark& mark, int room) const {
    QString duration = duration_text(mark);
    const MeasurementId owner = scene_.table()[mark.row].measurement;
    if (room < 52 && painter_.fontMetrics().horizontalAdvance(duration) > room) return {};
    if (owner == MeasurementId::none || room < 130) return duration;
    const QString axes = to_qt(printable(scene_.data.measurements[index_of(owner)].axes.label()));
    return painter_.fontMetrics().elidedText(duration + "  " + axes, Qt::ElideRight, room);
  }

  QPainter& painter_;
  const Scene& scene_;
  Activity activity_;
  NameStyles::Colors colors_;
  NameStyles::Colors faded_;
  NameStyles::Colors inks_{};
  std::vector<Mark> marks_;
  std::vector<Bar> bars_;
};

}  // namespace

void paint_lane(QPainter& painter, BarPainter& bars, const Scene& scene, const Band& band) {
  TrackPainter track_painter(painter, scene, scene.table().lanes[band.lane].activity);
  const auto& tracks = scene.index.tracks(band.lane);
  for (std::size_t depth = 0; depth < band.track_count; ++depth) {
    const QRect strip = scene.track_rect(band, depth);
    if (strip.intersects(scene.plot)) track_painter.paint(bars, tracks[depth], strip);
  }
}

void paint_latency_whisker(QPainter& painter, int launch_x, const QRect& bar, const QColor& color) {
  const int y = bar.center().y();
  painter.fillRect(launch_x, y, bar.x() - launch_x, 1, color);
  painter.fillRect(launch_x, y - 3, 1, 7, color);
}

}  // namespace ks
