#include "app/window/workspace/workspace.h"

#include <QSettings>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>
#include <algorithm>

#include "app/window/workspace/table_folding.h"
#include "widgets/controls/qt_text.h"
#include "widgets/explain/explain_view.h"
#include "widgets/timeline/timeline_view.h"
#include "widgets/view_list.h"

namespace ks {
namespace {

/// Below this, three rows would each be too low to read, so the lower two share one.
constexpr int height_for_three_rows = 860;
/// Below this, a table beside the timeline would not show a result's axes and its time together.
constexpr int width_for_two_panes = 1150;

constexpr double least_details_height = 170;
/// At its least height, a chart's lines of text all but touch.
constexpr double comfort = 1.15;

double usual_lower_share(bool has_three_rows, bool has_timeline) {
  return has_three_rows ? 0.52 : has_timeline ? 0.4 : 0.28;
}

/// Ignores its content's minimum size, so that a small window squeezes the panes and does not grow.
QWidget* new_pane() {
  auto* pane = new QWidget;
  auto* layout = new QVBoxLayout(pane);
  layout->setContentsMargins({});
  layout->setSizeConstraint(QLayout::SetNoConstraint);
  pane->setMinimumSize(200, 90);
  return pane;
}

void split_at(QSplitter& splitter, double first_share) {
  const int first = qRound(first_share * 10'000);
  splitter.setSizes({first, 10'000 - first});
}

double first_share_of(const QSplitter& splitter) {
  const QList<int> sizes = splitter.sizes();
  return sizes[0] / std::max<double>(sizes[0] + sizes[1], 1);
}

}  // namespace

Workspace::Workspace(Session& session, QWidget* parent)
    : QWidget(parent),
      document_(session.document()),
      tabs_(new QTabWidget),
      details_(new DetailsTabs(session)),
      rows_(new QSplitter(Qt::Vertical)),
      lower_(new QSplitter(Qt::Vertical)),
      timeline_pane_(new_pane()) {
  tabs_->setObjectName("views");
  tabs_->setAccessibleName("Views");
  tabs_->setDocumentMode(true);
  add_views();
  lower_->addWidget(timeline_pane_);
  lower_->addWidget(details_);
  rows_->addWidget(tabs_);
  rows_->addWidget(lower_);
  for (QSplitter* splitter : {rows_, lower_}) splitter->setChildrenCollapsible(false);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(rows_);

  connect(rows_, &QSplitter::splitterMoved, this, [this] { lower_share_ = 1 - first_share_of(*rows_); });
  connect(lower_, &QSplitter::splitterMoved, this, [this] { timeline_share_ = first_share_of(*lower_); });
  connect(tabs_, &QTabWidget::currentChanged, this, [this] { make_room_for_chart(true); });
  connect(&document_, &Document::replaced, this, [this] {
    insists_on_timeline_ = false;
    make_room_for_chart(true);
  });
  connect(tabs_, &QTabWidget::currentChanged, this, &Workspace::record_current_view);
  connect(&session, &Session::changed, this, &Workspace::arrange);
  arrange();
}

void Workspace::add_views() {
  for (const ViewEntry& entry : view_list()) {
    View* view = entry.create(document_).release();
    view->setObjectName("view_" + to_qt(entry.name));
    connect(view, &View::remedy_requested, this, &Workspace::remedy_requested);
    connect(view, &View::refinement_requested, this, &Workspace::refinement_requested);
    connect(view, &View::least_height_changed, this, [this, view] {
      if (view == current_view()) make_room_for_chart(false);
    });
    folders_.push_back(new TableFolder(*view));
    views_.push_back(view);
    QWidget* page = new_pane();
    page->layout()->addWidget(view);
    tabs_->addTab(page, to_qt(entry.title));
    if (entry.name != "timeline") continue;
    timeline_ = qobject_cast<TimelineView*>(view);
    timeline_page_ = page;
  }
}

View* Workspace::current_view() const {
  return views_.at(tabs_->currentIndex());
}

std::string_view Workspace::current_view_name() const {
  return view_list()[tabs_->currentIndex()].name;
}

void Workspace::show_view(std::string_view name) {
  const auto entry = std::ranges::find(view_list(), name, &ViewEntry::name);
  if (entry != view_list().end()) tabs_->setCurrentIndex(static_cast<int>(entry - view_list().begin()));
  record_current_view();
}

void Workspace::show_why() {
  show_view("explain");
  want_details(false);
  want_timeline_below(true);
  dynamic_cast<ExplainView&>(*current_view()).select_explained_row();
}

void Workspace::record_current_view() {
  if (!tab_before_preview_) document_.set_current_view(current_view_name());
}

void Workspace::show_details(DetailsTabs::Page page) {
  details_->setCurrentIndex(static_cast<int>(page));
  want_details(true);
}

void Workspace::want_timeline_below(bool is_wanted) {
  wants_timeline_ = prefers_timeline_ = insists_on_timeline_ = is_wanted;
  arrange();
}

void Workspace::want_details(bool is_wanted) {
  wants_details_ = is_wanted;
  if (is_wanted) prefers_timeline_ = false;
  arrange();
}

void Workspace::add_toggles(const QList<QAction*>& toggles) {
  auto* corner = new QWidget;
  auto* row = new QHBoxLayout(corner);
  row->setContentsMargins(0, 0, 4, 2);
  row->setSpacing(2);
  for (QAction* toggle : toggles) {
    auto* button = new QToolButton;
    button->setDefaultAction(toggle);
    button->setAutoRaise(true);
    row->addWidget(button);
  }
  tabs_->setCornerWidget(corner);
}

void Workspace::begin_preview(std::shared_ptr<const TimelineSketch> sketch) {
  tab_before_preview_ = tabs_->currentIndex();
  tabs_->setCurrentWidget(timeline_page_);
  arrange();
  timeline_->begin_preview(std::move(sketch));
}

void Workspace::end_preview() {
  const std::optional<int> tab = std::exchange(tab_before_preview_, {});
  if (!tab) return;
  tabs_->setCurrentIndex(*tab);
  arrange();
  timeline_->end_preview();
}

// The need only grows, so that the panes hold still while a filter is typed.
void Workspace::make_room_for_chart(bool is_new_chart) {
  const int wanted = document_.is_live() ? 0 : current_view()->least_height();
  if (!is_new_chart && wanted <= chart_height_) return;
  chart_height_ = wanted;
  arrange();
  apply_shares();
}

double Workspace::chart_share() const {
  return (chart_height_ + tabs_->tabBar()->sizeHint().height() + 8.0) / std::max(height(), 1);
}

void Workspace::arrange() {
  if (document_.is_live()) insists_on_timeline_ = true;
  const bool has_dispatches = document_.is_live() || !document_.data().dispatches.empty();
  const bool can_be_below = timeline_ && has_dispatches && tabs_->currentWidget() != timeline_page_;
  const auto orientation = height() >= height_for_three_rows ? Qt::Vertical : Qt::Horizontal;
  const bool crowds_chart =
      can_be_below && !insists_on_timeline_ && lower_share_ == 0 &&
      chart_share() > 1 - usual_lower_share(wants_details_ && orientation == Qt::Vertical, true);
  const bool must_choose = can_be_below && !crowds_chart && wants_timeline_ && wants_details_ &&
                           orientation == Qt::Horizontal && width() < width_for_two_panes;
  const bool has_timeline = must_choose ? prefers_timeline_ : wants_timeline_ && !crowds_chart;
  const bool has_details = must_choose ? !prefers_timeline_ : wants_details_;
  emit panes_granted(has_timeline, has_details);
  const bool shows_details = has_details && !tab_before_preview_;
  folders_.at(tabs_->currentIndex())->set_needs(chart_height_, shows_details);
  const bool is_below = can_be_below && has_timeline;
  if (is_below != timeline_pane_->isHidden() && shows_details != details_->isHidden() &&
      orientation == lower_->orientation()) {
    return;
  }
  if (QWidget* home = is_below ? timeline_pane_ : timeline_page_; timeline_ && timeline_->parent() != home) {
    home->layout()->addWidget(timeline_);
    timeline_->set_banner_hidden(is_below);
    timeline_->show();
  }
  lower_->setOrientation(orientation);
  timeline_pane_->setVisible(is_below);
  details_->setVisible(shows_details);
  lower_->setVisible(is_below || shows_details);
  apply_shares();
}

void Workspace::apply_shares() {
  const bool has_both = !timeline_pane_->isHidden() && !details_->isHidden();
  const bool has_three_rows = has_both && lower_->orientation() == Qt::Vertical;
  double usual_share = usual_lower_share(has_three_rows, !timeline_pane_->isHidden());
  if (timeline_pane_->isHidden())
    usual_share = std::min(
        usual_share, std::max(1 - comfort * chart_share(), least_details_height / std::max(height(), 1)));
  split_at(*rows_, 1 - (lower_share_ > 0 ? lower_share_ : usual_share));
  split_at(*lower_, timeline_share_ > 0 ? timeline_share_ : has_three_rows ? 0.6 : 0.45);
}

void Workspace::resizeEvent(QResizeEvent* /*event*/) {
  arrange();
  apply_shares();
}

void Workspace::save_layout(QSettings& settings) const {
  settings.setValue("layout/timeline_below", wants_timeline_);
  settings.setValue("layout/lower_share", lower_share_);
  settings.setValue("layout/timeline_share", timeline_share_);
}

void Workspace::restore_layout(const QSettings& settings) {
  wants_timeline_ = settings.value("layout/timeline_below", true).toBool();
  lower_share_ = std::clamp(settings.value("layout/lower_share").toDouble(), 0.0, 0.9);
  timeline_share_ = std::clamp(settings.value("layout/timeline_share").toDouble(), 0.0, 0.9);
  arrange();
  apply_shares();
}

}  // namespace ks
