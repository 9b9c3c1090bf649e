// Lies over the timeline while a large trace is read and arranged, and shows what it will look like.
#pragma once

#include <QWidget>
#include <memory>

#include "engine/analysis/timeline/sketch.h"
#include "widgets/timeline/timeline_canvas.h"

namespace ks {

class SketchCover : public QWidget {
 public:
  /// The canvas lies within the parent, which keeps the cover at its own size.
  SketchCover(const TimelineCanvas& canvas, QWidget* parent);

  /// Null hides the cover.
  void set_sketch(std::shared_ptr<const TimelineSketch> sketch);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  const TimelineCanvas& canvas_;
  std::shared_ptr<const TimelineSketch> sketch_;
};

}  // namespace ks
