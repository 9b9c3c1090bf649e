#include "widgets/timeline/timeline_view.h"

#include <fmt/format.h>
#include <qcustomplot.h>

#include <QCheckBox>
#include <QSplitter>
#include <QStackedLayout>
#include <QTimer>
#include <QToolButton>
#include <QToolTip>

#include "engine/analysis/breakdown/breakdown.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"
#include "widgets/timeline/painting/timeline_chart.h"
#include "widgets/timeline/sketch_cover.h"
#include "widgets/timeline/span_panel.h"
#include "widgets/timeline/timeline_canvas.h"
#include "widgets/timeline/timeline_keys.h"
#include "widgets/timeline/timeline_memory.h"
#include "widgets/timeline/timeline_mouse.h"
#include "widgets/timeline/timeline_search.h"
#include "widgets/view/empty_state.h"

namespace ks {
namespace {

KernelGrouping grouping_of(const ViewSettings& settings) {
  return parse_kernel_grouping(to_lower(settings.split)).value_or(KernelGrouping::kernel);
}

QToolButton* timeline_button(const char* object_name, const QString& text, const QString& tip) {
  auto* button = new QToolButton;
  button->setObjectName(object_name);
  button->setText(text);
  button->setToolTip(tip);
  button->setAutoRaise(true);
  return button;
}

TimelineChart chart_of(const Scene& scene, const SpanPanel& panel, const ViewSettings& settings) {
  std::string subtitle = panel.headline();
  if (scene.view != Viewport::fitting(scene.index.extent()))
    subtitle += fmt::format(" · {} shown", format_nanoseconds(scene.view.span().length()));
  // Bars are coloured by kernel, so operators would make no legend.
  TimelineChart chart(
      scene, subtitle,
      panel.grouping() == KernelGrouping::host_operator ? std::vector<KernelStatistics>() : panel.kernels());
  chart.set_title(settings.title);
  return chart;
}

}  // namespace

TimelineView::TimelineView(Document& document, QWidget* parent)
    : View(document, "timeline", parent),
      source_(document, *this),
      canvas_(new TimelineCanvas(source_)),
      search_(new TimelineSearch(source_, *canvas_, *this)),
      panel_(new SpanPanel(source_, *canvas_, *this)),
      by_template_(new QCheckBox("Group by template")),
      by_operator_(new QCheckBox("By operator")),
      follow_(new QCheckBox("Follow")),
      empty_(new EmptyState),
      content_(new QWidget),
      pages_(new QStackedLayout(body())),
      cover_(new SketchCover(*canvas_, this)) {
  setAccessibleName("Timeline");
  setFocusProxy(canvas_);
  outline_tick_boxes(*by_template_);
  outline_tick_boxes(*by_operator_);
  outline_tick_boxes(*follow_);
  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->setObjectName("timeline_splitter");
  splitter->addWidget(canvas_);
  splitter->addWidget(panel_);
  splitter->setCollapsible(0, false);
  splitter->setSizes({6500, 3500});
  auto* column = new QVBoxLayout(content_);
  column->setContentsMargins({});
  column->setSpacing(0);
  // Added first, the canvas gets the focus first. In the search field, W, A, S and D would be text.
  column->addWidget(splitter, 1);
  column->insertWidget(0, make_controls());
  pages_->addWidget(empty_);
  pages_->addWidget(content_);

  new TimelineMouse(*canvas_);
  new TimelineMemory(source_, *canvas_);
  auto* keys = new TimelineKeys(*canvas_);
  connect(keys, &TimelineKeys::search_requested, search_, &TimelineSearch::focus);
  connect(keys, &TimelineKeys::step_requested, search_, &TimelineSearch::step);
  connect(empty_, &EmptyState::remedy_requested, this, &View::remedy_requested);
  connect(&source_, &TimelineSource::changed, this, &TimelineView::show_page);
  connect(&document, &Document::live_changed, this, &TimelineView::show_page);
  connect(&source_, &TimelineSource::failed, this, [this](const QString& message) {
    empty_->set_message("The timeline could not be arranged: " + message.toStdString(), {});
    pages_->setCurrentWidget(empty_);
    cover_->set_sketch(nullptr);
  });
  connect(this, &View::settings_changed, this, &TimelineView::show_settings);
  show_settings();
  show_page();
}

// The children refer to the source, which would otherwise be destroyed before them.
TimelineView::~TimelineView() {
  delete content_;
}

QWidget* TimelineView::make_controls() {
  by_template_->setObjectName("timeline_by_template");
  by_template_->setToolTip("One colour, and one row of statistics, for all instances of a template");
  by_operator_->setObjectName("timeline_by_operator");
  by_operator_->setToolTip("One row of statistics for all kernels that an operator launched");
  follow_->setObjectName("timeline_follow");
  follow_->setToolTip("Keep the newest work in view (End)");
  follow_->setChecked(canvas_->is_following());
  auto* fit = timeline_button("timeline_fit", "Show all", "Zoom out to the whole trace (Home)");
  auto* help = timeline_button("timeline_help", "Keys", TimelineKeys::help());

  for (const auto& [box, grouping] : {std::pair(by_template_, KernelGrouping::kernel_template),
                                      {by_operator_, KernelGrouping::host_operator}}) {
    connect(box, &QCheckBox::toggled, this, [this, split = to_string(grouping)](bool is_on) {
      ViewSettings chosen = settings();
      chosen.split = is_on ? split : "";
      set_settings(std::move(chosen));
    });
  }
  connect(follow_, &QCheckBox::toggled, canvas_, &TimelineCanvas::set_following);
  connect(canvas_, &TimelineCanvas::following_changed, follow_, &QCheckBox::setChecked);
  connect(fit, &QToolButton::clicked, canvas_, &TimelineCanvas::fit_all);
  connect(help, &QToolButton::clicked, this, [help] {
    QToolTip::showText(help->mapToGlobal(help->rect().bottomLeft()), help->toolTip(), help);
  });

  auto* controls = new QWidget;
  auto* row = new QHBoxLayout(controls);
  row->setContentsMargins(8, 4, 8, 4);
  row->addWidget(search_, 1);
  for (QWidget* widget : std::initializer_list<QWidget*>{follow_, by_template_, by_operator_, fit, help})
    row->addWidget(widget);
  return controls;
}

void TimelineView::show_page() {
  const Document& shown = document();
  follow_->setVisible(shown.is_live());
  by_operator_->setVisible(!shown.data().host.links.empty());
  const std::string missing = missing_data();
  if (!missing.empty()) {
    using Remedies = std::vector<Remedy>;
    const Remedies without_data =
        shown.is_live() ? Remedies{} : Remedies{Remedy::open_file, Remedy::run_sweep};
    empty_->set_message(missing,
                        shown.data().dispatches.empty() ? without_data : Remedies{Remedy::clear_filter});
  }
  // Under the cover, the canvas is laid out so that the sketch can take its place.
  pages_->setCurrentWidget(missing.empty() || is_previewing_ ? content_ : empty_);
  if (!is_previewing_ && !source_.is_building()) cover_->set_sketch(nullptr);
  cover_->raise();
}

void TimelineView::begin_preview(std::shared_ptr<const TimelineSketch> sketch) {
  is_previewing_ = true;
  cover_->set_sketch(std::move(sketch));
  show_page();
}

void TimelineView::end_preview() {
  is_previewing_ = false;
  QTimer::singleShot(0, this, &TimelineView::show_page);
}

void TimelineView::resizeEvent(QResizeEvent* event) {
  View::resizeEvent(event);
  cover_->resize(size());
}

ViewSettings TimelineView::relevant_settings(const ViewSettings& settings) const {
  const KernelGrouping grouping = grouping_of(settings);
  return {.split = std::string(grouping == KernelGrouping::kernel ? "" : to_string(grouping))};
}

void TimelineView::show_settings() {
  const KernelGrouping grouping = grouping_of(settings());
  if (grouping == panel_->grouping()) return;
  const QSignalBlocker quiet_template(by_template_);
  const QSignalBlocker quiet_operator(by_operator_);
  by_template_->setChecked(grouping == KernelGrouping::kernel_template);
  by_operator_->setChecked(grouping == KernelGrouping::host_operator);
  canvas_->set_by_template(grouping == KernelGrouping::kernel_template);
  panel_->set_grouping(grouping);
}

void TimelineView::settle() {
  source_.settle();
  search_->settle();
  panel_->settle();
}

std::string TimelineView::missing_data() const {
  if (document().data().dispatches.empty()) {
    return document().is_live() ? "Kernels will appear here as they run."
                                : "The timeline needs kernel timestamps: a run, or a trace from rocprof, "
                                  "Nsight Systems, nvprof or PyTorch.";
  }
  if (source_.index().empty() && !source_.is_building())
    return fmt::format("No dispatch matches the filter '{}'.", document().filter().text());
  return {};
}

QSize TimelineView::natural_chart_size() const {
  return chart_of(canvas_->scene(), *panel_, settings()).natural_size();
}

void TimelineView::paint_chart(QCPPainter& painter, QSize size) {
  chart_of(canvas_->scene(), *panel_, settings()).paint(painter, size);
}

std::vector<Table> TimelineView::tables() const {
  return panel_->tables();
}

std::vector<std::string> TimelineView::findings() const {
  std::vector<std::string> findings = panel_->findings();
  if (is_sweep(document().data())) {
    findings.emplace_back(
        "A sweep traces one sample of each configuration, so the rest of its work shows as idle time.");
  }
  return findings;
}

}  // namespace ks
