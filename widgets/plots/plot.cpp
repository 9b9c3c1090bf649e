#include "widgets/plots/plot.h"

#include <QScopedValueRollback>
#include <QToolTip>

#include "engine/base/error.h"
#include "widgets/controls/qt_text.h"
#include "widgets/export/tooltip_map.h"
#include "widgets/plots/chart_heading.h"
#include "widgets/plots/chart_legend.h"
#include "widgets/plots/svg_clipping.h"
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

template <class Parse>
auto parsed_or_default(Parse parse, const std::string& text) {
  try {
    return parse(text);
  } catch (const Error&) {
    return parse("");
  }
}

}  // namespace

void style_axis(QCPAxis& axis) {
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

Plot::Plot(QWidget* parent)
    : QCustomPlot(parent), heading_(new ChartHeading(this)), legend_(new ChartLegend) {
  for (QCPLayoutElement* element : std::initializer_list<QCPLayoutElement*>{legend_, heading_}) {
    plotLayout()->insertRow(0);
    plotLayout()->addElement(0, 0, element);
    element->setLayer("legend");
  }
  plotLayout()->setRowSpacing(0);
  axisRect()->setMinimumMargins(QMargins(14, 10, 22, 10));
  setPlottingHint(QCP::phFastPolylines);
  // Cached labels are pixmaps, which blur at fractional scale factors.
  setPlottingHint(QCP::phCacheLabels, false);
  setLocale(QLocale::c());
  add_overlay([this](QCPPainter& painter) { draw_zoom_notes(painter); });
  add_overlay([this](QCPPainter& painter) {
    offer_tooltips(painter, [this](QPointF at) { return tooltip_at(at); });
  });
  Plot::apply_theme();
  connect(&theme_events(), &ThemeEvents::changed, this, [this] {
    apply_theme();
    replot(rpQueuedReplot);
  });
}

void Plot::set_title(const std::string& title, const std::string& subtitle) {
  title_ = title;
  subtitle_ = subtitle;
  show_title();
}

void Plot::show_title() {
  const std::string& title = appearance_.title.empty() ? title_ : appearance_.title;
  heading_->set_title(title, subtitle_);
  setAccessibleName(to_qt(title));
  setAccessibleDescription(to_qt(subtitle_));
}

void Plot::set_appearance(const ViewSettings& settings) {
  const ViewSettings earlier = std::exchange(appearance_, settings);
  if (settings.title != earlier.title) show_title();
  if (settings.colors != earlier.colors) {
    chosen_colors_ = parsed_or_default(parse_colors, settings.colors);
    apply_theme();
  }
  // The mouse's own zoom comes back as a setting, and has been drawn.
  const bool has_moved = settings.zoom != zoom_.text();
  zoom_.set_ranges(parsed_or_default(parse_zoom, settings.zoom));
  if (isVisible() && (has_moved || settings.title != earlier.title || settings.colors != earlier.colors))
    replot(rpQueuedReplot);
}

void Plot::set_legend(std::vector<LegendEntry> entries) {
  legend_->set_entries(std::move(entries));
}

std::string Plot::legend_label_at(QPointF position) const {
  return legend_->label_at(position);
}

void Plot::set_heading_brief(bool is_brief) {
  heading_->set_brief(is_brief);
}

int Plot::heading_height(int width) const {
  return heading_->height_at(width) + legend_height(width);
}

int Plot::title_height(int width, bool is_brief) const {
  return heading_->height_at(width, is_brief);
}

int Plot::legend_height(int width) const {
  return legend_->height_at(width);
}

void Plot::add_drawing(std::function<void(QCPPainter&)> draw, bool is_clipped) {
  // The plot owns it, as its parent.
  new PlotDrawing(this, std::move(draw), is_clipped);
}

void Plot::add_backdrop(std::function<void(QCPPainter&)> draw) {
  (new PlotDrawing(this, std::move(draw), false))->setLayer("background");
}

void Plot::add_overlay(std::function<void(QCPPainter&)> draw) {
  (new PlotDrawing(this, std::move(draw), false))->setLayer("legend");
}

// Nobody may take a part of the data for all of it.
void Plot::draw_zoom_notes(QCPPainter& painter) const {
  const QString note = is_exporting_ ? "Zoomed in" : "Zoomed in; a double click shows all";
  painter.setFont(chart_font(FontRole::small));
  painter.setPen(theme().caution);
  for (const QCPAxisRect* rect : zoom_.zoomed_rects()) {
    const QString text = elide_text(note.toStdString(), painter.font(), rect->width());
    const double width = QFontMetricsF(painter.font()).horizontalAdvance(text) + 8;
    const QRectF box(rect->right() - width, rect->bottom() - 17, width, 16);
    QColor veil = theme().background;
    veil.setAlphaF(0.8F);
    painter.fillRect(box, veil);
    draw_text(painter, box.center(), text, Qt::AlignHCenter);
  }
}

void Plot::paint_to(QCPPainter& painter, QSize size) {
  {
    const QScopedValueRollback exporting(is_exporting_, true);
    // At a fractional scale, sharp grid lines would differ in width.
    const QCP::AntialiasedElements on_screen = antialiasedElements();
    setAntialiasedElements(on_screen | QCP::aeGrid | QCP::aeAxes);
    std::vector<std::unique_ptr<QCPLayerable>> clip_markers;
    if (painter.paintEngine()->type() == QPaintEngine::SVG && !zoom_.text().empty()) {
      // Which plottables there are depends on the size.
      const QRect on_screen_viewport = viewport();
      setViewport({{}, size});
      updateLayout();
      clip_markers = add_clip_markers(*this);
      setViewport(on_screen_viewport);
    }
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
    for (QCPAxis* axis : rect->axes()) style_axis(*axis);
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

void Plot::wheelEvent(QWheelEvent* event) {
  // Beside the axes, the wheel scrolls a tall chart.
  zoom_.covers(event->position()) ? QCustomPlot::wheelEvent(event) : event->ignore();
}

void Plot::mouseDoubleClickEvent(QMouseEvent* event) {
  QCustomPlot::mouseDoubleClickEvent(event);
  zoom_.set_ranges({});
  emit zoom_.moved();
  replot(rpQueuedReplot);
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
