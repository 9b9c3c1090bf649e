// The whole trace in one strip, with the part in view marked on it.
#pragma once

#include <vector>

#include "widgets/timeline/painting/bar_painter.h"
#include "widgets/timeline/painting/scene.h"

namespace ks {

class OverviewStrip {
 public:
  static constexpr int height = 30;

  static QRect area(const Scene& scene) { return {scene.plot.x(), 4, scene.plot.width(), height - 6}; }
  /// The part of area() that is in view.
  static QRect window(const Scene& scene);
  static Nanoseconds time_at(const Scene& scene, double x);

  /// The data, the highlight, the width or the theme changed.
  void invalidate() { is_stale_ = true; }
  void paint(QPainter& painter, const Scene& scene);

 private:
  void sample(const Scene& scene);

  std::vector<Bar> busy_;
  std::vector<Bar> found_;
  bool is_stale_ = true;
};

}  // namespace ks
