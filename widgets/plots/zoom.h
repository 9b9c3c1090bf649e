// Which part of a chart's axes is in sight. QCustomPlot's wheel and drag move it, and a setting holds it.
#pragma once

#include <qcustomplot.h>

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace ks {

/// By the name of the axis, in the values that its labels show.
using ZoomRanges = std::map<std::string, QCPRange>;

/// Reads "x=0.9:1.2,y=0:500". Throws an Error.
ZoomRanges parse_zoom(std::string_view text);

struct ZoomAxis {
  std::string name;
  QPointer<QCPAxis> axis;
  QCPRange whole;  ///< In positions, which are the axis's coordinates.
  std::function<double(double)> position_of = std::identity();
  std::function<double(double)> value_at = std::identity();
};

class Zoom : public QObject {
  Q_OBJECT

 public:
  /// Takes the place of an axis of that name, and sets its range.
  void add(const ZoomAxis& added);
  void set_ranges(ZoomRanges ranges);
  std::string text() const;
  /// The rectangles that show only a part of their data.
  std::vector<QCPAxisRect*> zoomed_rects() const;
  bool covers(QPointF position) const;

 signals:
  /// By the mouse.
  void moved();

 private:
  void apply(const ZoomAxis& target);
  void follow(const std::string& name, const QCPRange& range, const QCPRange& earlier);

  std::map<std::string, ZoomAxis> axes_;
  ZoomRanges ranges_;
  bool is_applying_ = false;
};

}  // namespace ks
