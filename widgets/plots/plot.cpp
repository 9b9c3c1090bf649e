#include "widgets/plots/plot.h"

#include <QScopedValueRollback>
#include <QToolTip>

#include "widgets/controls/qt_text.h"
#include "widgets/plots/chart_heading.h"
#include "widgets/theme/fonts.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

class PlotDrawing : public QCPLayerable {
 public:
  PlotDrawing(QCustomPlot* plot, std::function<void(QCPPainter&)> draw, bool is_clipped)
      : QCPLayerable(plot, "main"), draw_(std::move(draw)), is_clipped_(is_clipped) {}

 protected:
  QRect clipRect() const override {
    return is_clipped_ ? mParentPlot->axisRect()->rect() : mParentPlot->viewport();
  }
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override { painter->setAntialiasing(true); }
  void draw(QCPPainter* painter) override { draw_(*painter); }

 private:
  std::function<void(QCPPainter&)> draw_;
  bool is_clipped_;
};

void style_plot_axis(QCPAxis& axis) {
  const QPen line(theme().axis, 1);
  axis.setBasePen(line);
  axis.setTickPen(line);
  axis.setSubTickPen(line);
  axis.setTickLength(0, 4);
  axis.setSubTickLength(0, 2);
  axis.setTickLabelFont(chart_font());
  axis.setTickLabelColor(theme().muted_text);
  axis.setLabelFont(chart_font());
  axis.setLabelColor(theme().text);
  axis.grid()->setPen(QPen(theme().grid, 1));
  axis.grid()->setZeroLinePen(Qt::NoPen);
}

}  // namespace

Plot::Plot(QWidget* parent) : QCustomPlot(parent), heading_(new ChartHeading(this)) {
  plotLayout()->insertRow(0);
  plotLayout()->addElement(0, 0, heading_);
  plotLayout()->setRowSpacing(0);
  axisRect()->setMinimumMargins(QMargins(14, 10, 22, 10));
  setPlottingHint(QCP::phFastPolylines);
  // Cached labels are pixmaps, which blur at fractional scale factors.
  setPlottingHint(QCP::phCacheLabels, false);
  setLocale(QLocale::c());
  Plot::apply_theme();
  connect(&theme_events(), &ThemeEvents::changed, this, [this] {
    apply_theme();
    replot(rpQueuedReplot);
  });
}

void Plot::set_title(const std::string& title, const std::string& subtitle) {
  heading_->set_title(title, subtitle);
  setAccessibleName(to_qt(title));
  setAccessibleDescription(to_qt(subtitle));
}

void Plot::set_legend(std::vector<LegendEntry> entries) {
  heading_->set_legend(std::move(entries));
}

void Plot::set_heading_brief(bool is_brief) {
  heading_->set_brief(is_brief);
}

int Plot::heading_height(int width) const {
  return heading_->height_at(width);
}

void Plot::add_drawing(std::function<void(QCPPainter&)> draw, bool is_clipped) {
  // The plot owns it, as its parent.
  new PlotDrawing(this, std::move(draw), is_clipped);
}

void Plot::add_backdrop(std::function<void(QCPPainter&)> draw) {
  (new PlotDrawing(this, std::move(draw), false))->setLayer("background");
}

void Plot::paint_to(QCPPainter& painter, QSize size) {
  {
    const QScopedValueRollback exporting(is_exporting_, true);
    // At a fractional scale, sharp grid lines would differ in width.
    const QCP::AntialiasedElements on_screen = antialiasedElements();
    setAntialiasedElements(on_screen | QCP::aeGrid | QCP::aeAxes);
    toPainter(&painter, size.width(), size.height());
    setAntialiasedElements(on_screen);
  }
  // Hit tests rely on the layout, which is still that of the export.
  if (isVisible()) replot();
}

std::string Plot::tooltip_at(QPointF /*position*/) const {
  return {};
}

void Plot::apply_theme() {
  setBackground(theme().background);
  for (QCPAxisRect* rect : axisRects()) {
    for (QCPAxis* axis : rect->axes()) style_plot_axis(*axis);
  }
}

bool Plot::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plain_tooltip(tooltip_at(help->pos())), this,
                       QRect(help->pos() - QPoint(3, 3), QSize(7, 7)));
    return true;
  }
  const bool is_handled = QCustomPlot::event(event);
  if (event->type() == QEvent::MouseButtonPress) {
    press_position_ = static_cast<QMouseEvent*>(event)->position();
  } else if (event->type() == QEvent::MouseButtonRelease) {
    const auto* mouse = static_cast<QMouseEvent*>(event);
    const bool is_click = (mouse->position() - press_position_).manhattanLength() <= 3;
    if (is_click && mouse->button() == Qt::LeftButton) emit clicked(mouse->position(), mouse->modifiers());
  }
  return is_handled;
}

void Plot::paintEvent(QPaintEvent* event) {
  // QCustomPlot 2.1 keeps the pixel ratio of the screen that it was made on.
  if (!qFuzzyCompare(bufferDevicePixelRatio(), devicePixelRatioF())) {
    setBufferDevicePixelRatio(devicePixelRatioF());
    replot(rpQueuedRefresh);
  }
  QCustomPlot::paintEvent(event);
}

}  // namespace ks
