#include "widgets/timeline/timeline_canvas.h"

#include <QPainter>
#include <QScrollBar>

#include "engine/analysis/timeline/sketch.h"
#include "widgets/theme/fonts.h"
#include "widgets/timeline/painting/scene_painter.h"

namespace ks {
namespace {

constexpr int canvas_bands_top = OverviewStrip::height + time_ruler_height;
/// Where the newest work is held while following.
constexpr double followed_fraction = 0.98;

}  // namespace

TimelineCanvas::TimelineCanvas(TimelineSource& source, QWidget* parent)
    : QWidget(parent), source_(source), scroll_bar_(new QScrollBar(Qt::Vertical, this)) {
  setObjectName("timeline_canvas");
  setAccessibleName("Dispatch timeline");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setFocusPolicy(Qt::WheelFocus);
  setMouseTracking(true);
  setMinimumSize(300, canvas_bands_top + 70);
  scroll_bar_->setAccessibleName("Lanes");
  scroll_bar_->setSingleStep(24);
  scroll_bar_->setCursor(Qt::ArrowCursor);

  const auto redraw = [this] { update(); };
  connect(scroll_bar_, &QScrollBar::valueChanged, this, redraw);
  connect(&source.document(), &Document::selection_changed, this, redraw);
  connect(&source, &TimelineSource::cleared, this, &TimelineCanvas::forget_data);
  connect(&source, &TimelineSource::changed, this, &TimelineCanvas::follow_data);
  connect(&theme_events(), &ThemeEvents::changed, this, &TimelineCanvas::lay_out);
  follow_data();
}

Scene TimelineCanvas::scene() const {
  const Document& document = source_.document();
  return {document.data(),
          source_.index(),
          layout_,
          styles_,
          highlight_,
          view_,
          plot_for(layout_),
          scroll_bar_->value(),
          span_,
          document.selection().dispatch,
          true,
          &source_.host(),
          &host_styles_};
}

QSize TimelineCanvas::room_for_bands() const {
  return {width(), height() - canvas_bands_top};
}

QRect TimelineCanvas::plot_for(const LaneLayout& layout) const {
  const int room = room_for_bands().height();
  const int right = width() - (layout.height() > room ? scroll_bar_->sizeHint().width() : 8);
  return {layout.gutter(), canvas_bands_top, right - layout.gutter(), room};
}

void TimelineCanvas::paint_sketch(QPainter& painter, const TimelineSketch& sketch) const {
  const LaneLayout layout(sketch.index(), sketch.data().dispatches, {}, room_for_bands(),
                          LaneLayout::Overflow::scroll);
  NameStyles styles(styles_.by_template());
  const Highlight none;
  const Scene whole{sketch.data(),   sketch.index(), layout,
                    styles,          none,           Viewport::fitting(sketch.index().extent()),
                    plot_for(layout)};
  OverviewStrip().paint(painter, whole);
  paint_scene(painter, whole);
}

void TimelineCanvas::forget_data() {
  styles_ = NameStyles(styles_.by_template());
  host_styles_ = NameStyles();
  highlight_ = {};
  collapsed_.clear();
  hovered_row_.reset();
  scroll_bar_->setValue(0);
  follow_data();
  fit_all();
  set_span(std::nullopt);
}

void TimelineCanvas::follow_data() {
  const TimeSpan extent = source_.index().extent();
  const bool is_live = source_.document().is_live();
  if (shows_all_ && (is_following_ || !is_live)) {
    show_view(Viewport::fitting(extent));
  } else {
    show_view(is_following_ && is_live ? view_.placing(extent.end, followed_fraction) : view_);
  }
  lay_out();
}

void TimelineCanvas::lay_out() {
  const int room = room_for_bands().height();
  layout_ = LaneLayout(source_.index(), source_.document().data().dispatches, collapsed_, room_for_bands(),
                       LaneLayout::Overflow::scroll, &source_.host());
  const int bar_width = scroll_bar_->sizeHint().width();
  scroll_bar_->setGeometry(width() - bar_width, canvas_bands_top, bar_width, room);
  scroll_bar_->setRange(0, std::max(layout_.height() - room, 0));
  scroll_bar_->setPageStep(room);
  scroll_bar_->setVisible(layout_.height() > room);
  overview_.invalidate();
  update();
}

void TimelineCanvas::show_view(const Viewport& view) {
  const TimeSpan extent = source_.index().extent();
  view_ = view.limited_to(extent);
  shows_all_ = view_ == Viewport::fitting(extent);
  update();
  emit view_changed();
}

void TimelineCanvas::set_view(const Viewport& view) {
  show_view(view);
  if (!shows_all_) set_following(false);
}

void TimelineCanvas::zoom(double factor, double anchor) {
  const Viewport zoomed = view_.zoomed(factor, anchor);
  const Nanoseconds newest = source_.index().extent().end;
  // Zooming in anywhere but on the newest work means that the user wants to look at the past.
  const bool keeps_following =
      is_following_ && source_.document().is_live() && (factor > 1 || anchor > 0.9 || !shows_all_);
  if (keeps_following) {
    show_view(zoomed.placing(newest, followed_fraction));
  } else {
    set_view(zoomed);
  }
}

void TimelineCanvas::fit_all() {
  show_view(Viewport::fitting(source_.index().extent()));
  set_following(true);
}

void TimelineCanvas::go_to_end() {
  show_view(view_.placing(source_.index().extent().end, followed_fraction));
  set_following(true);
}

void TimelineCanvas::zoom_to(TimeSpan span) {
  set_view(Viewport::around(span, 0.1));
}

void TimelineCanvas::reveal(std::size_t row) {
  if (row >= source_.document().data().dispatches.size()) return;
  const TimeSpan span = scene().span_of(row);
  const double share = static_cast<double>(span.length()) / view_.length_ns();
  if (share > 0.9) {
    zoom_to(span);
  } else if (share < 0.002 && span.length() > 0) {
    set_view(Viewport::around(span, 10));
  } else if (view_.fraction_at(span.begin) < 0 || view_.fraction_at(span.end) > 1) {
    set_view(view_.placing(span.begin + span.length() / 2, 0.5));
  }
  scroll_to_lane_of(row);
}

void TimelineCanvas::scroll_to_lane_of(std::size_t row) {
  const TimelineIndex& index = source_.index();
  if (row >= index.rows_seen()) return;
  if (collapsed_.erase(index.device_of(source_.document().data().dispatches[row].lane)) > 0) lay_out();
  const Scene now = scene();
  const QRect bar = now.dispatch_rect(row);
  if (!bar.isValid() || (bar.top() >= now.plot.top() && bar.bottom() <= now.plot.bottom())) return;
  // At the bottom, so that its device's bandwidth shows above it.
  constexpr int padding = 6;
  scroll_by(bar.bottom() + padding - now.plot.bottom());
}

void TimelineCanvas::scroll_by(int pixels) {
  scroll_bar_->setValue(scroll_bar_->value() + pixels);
}

void TimelineCanvas::toggle_device(std::size_t device) {
  if (collapsed_.erase(device) == 0) collapsed_.insert(device);
  lay_out();
}

void TimelineCanvas::set_following(bool is_following) {
  if (is_following == is_following_) return;
  is_following_ = is_following;
  if (is_following) follow_data();
  emit following_changed(is_following);
}

void TimelineCanvas::set_by_template(bool by_template) {
  styles_ = NameStyles(by_template);
  update();
}

void TimelineCanvas::set_highlight(Highlight highlight) {
  highlight_ = std::move(highlight);
  overview_.invalidate();
  update();
}

void TimelineCanvas::set_hovered_row(std::optional<std::size_t> row) {
  if (std::exchange(hovered_row_, row) != row) update();
}

void TimelineCanvas::set_span(std::optional<TimeSpan> span) {
  if (std::exchange(span_, span) == span) return;
  update();
  emit span_changed();
}

void TimelineCanvas::select_row(std::optional<std::size_t> row) {
  Document& document = source_.document();
  Selection selection{{}, row};
  const MeasurementId owner = row ? document.data().dispatches[*row].measurement : MeasurementId::none;
  if (owner != MeasurementId::none) selection.measurements.push_back(owner);
  document.select(std::move(selection));
}

void TimelineCanvas::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), theme().background);
  if (source_.index().empty()) {
    painter.setFont(chart_font());
    painter.setPen(theme().muted_text);
    painter.drawText(rect(), Qt::AlignCenter, "Arranging dispatches…");
    return;
  }
  const Scene now = scene();
  overview_.paint(painter, now);
  paint_scene(painter, now);
  if (hovered_row_) paint_outline(painter, now, *hovered_row_, theme().text, 1);
}

void TimelineCanvas::resizeEvent(QResizeEvent* /*event*/) {
  lay_out();
}

}  // namespace ks
