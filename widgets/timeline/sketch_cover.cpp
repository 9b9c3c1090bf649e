#include "widgets/timeline/sketch_cover.h"

#include <QPainter>

#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/fonts.h"

namespace ks {

SketchCover::SketchCover(const TimelineCanvas& canvas, QWidget* parent) : QWidget(parent), canvas_(canvas) {
  setObjectName("timeline_sketch");
  setAccessibleName("Preview of the timeline");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setCursor(Qt::BusyCursor);
  hide();
}

void SketchCover::set_sketch(std::shared_ptr<const TimelineSketch> sketch) {
  sketch_ = std::move(sketch);
  setVisible(sketch_ != nullptr);
  update();
}

void SketchCover::paintEvent(QPaintEvent* /*event*/) {
  if (!sketch_) return;
  const QPoint corner = canvas_.mapTo(parentWidget(), QPoint());
  QPainter painter(this);
  painter.fillRect(rect(), theme().background);
  painter.setFont(chart_font());
  painter.setPen(theme().muted_text);
  painter.drawText(QRect(12, 0, width(), corner.y()), Qt::AlignVCenter,
                   "Reading " + to_qt(count_of(sketch_->dispatch_count(), "dispatch")) + "…");
  painter.translate(corner);
  canvas_.paint_sketch(painter, *sketch_);
}

}  // namespace ks
