#include "widgets/view/chart_view.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QSplitter>
#include <QStackedLayout>
#include <QTabBar>
#include <QTabWidget>
#include <algorithm>
#include <iterator>
#include <utility>

#include "widgets/controls/choice_bar.h"
#include "widgets/controls/choice_box.h"
#include "widgets/controls/qt_text.h"
#include "widgets/document/background_job.h"
#include "widgets/document/free_in_background.h"
#include "widgets/plots/mark_plot.h"
#include "widgets/tables/table_view.h"
#include "widgets/view/empty_state.h"

namespace ks {

ChartView::ChartView(Document& document, std::string name, const QString& title, Remedy measuring_remedy)
    : View(document, std::move(name)),
      measuring_remedy_(measuring_remedy),
      choices_(new ChoiceBar),
      pages_(new QStackedLayout),
      empty_(new EmptyState),
      splitter_(new QSplitter(Qt::Vertical)),
      tabs_(new QTabWidget) {
  setAccessibleName(title);
  choices_->hide();
  tabs_->setDocumentMode(true);
  tabs_->setAccessibleName(title + " tables");
  pages_->addWidget(empty_);
  pages_->addWidget(splitter_);

  auto* layout = new QVBoxLayout(body());
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(choices_);
  layout->addLayout(pages_, 1);
  connect(empty_, &EmptyState::remedy_requested, this, &View::remedy_requested);
}

void ChartView::set_up(MarkPlot* plot, BackgroundJob& job) {
  plot_ = plot;
  job_ = &job;
  attach(*plot);
  auto* scroller = new QScrollArea;
  scroller->setAccessibleName(accessibleName() + " chart");
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setWidgetResizable(true);
  scroller->setWidget(plot);
  splitter_->addWidget(scroller);
  splitter_->addWidget(tabs_);
  splitter_->setChildrenCollapsible(false);
  splitter_->setStretchFactor(0, 1);
  splitter_->setSizes({600, 160});

  connect(tabs_, &QTabWidget::tabBarClicked, this, &ChartView::toggle_tables);
  connect(plot, &MarkPlot::picked, this, &ChartView::select_origins);
  connect(&job, &BackgroundJob::failed, this,
          [this](const QString& why) { show_summary({why.toStdString()}); });
  follow_document();
  job.request();
}

void ChartView::follow_document() {
  connect(&document(), &Document::replaced, this, [this] {
    is_stale_ = true;
    warning_.clear();
    update_banner();
  });
  connect(this, &View::settings_changed, job_, &BackgroundJob::request);
  connect(&document(), &Document::appended, this, [this](bool measurements_changed) {
    if (measurements_changed || document().data().measurements.empty()) job_->request_throttled();
  });
  connect(&document(), &Document::filter_changed, job_, &BackgroundJob::request);
  connect(&document(), &Document::live_changed, job_, &BackgroundJob::request_throttled);
  connect(&document(), &Document::selection_changed, this, &ChartView::show_selection);
}

ChoiceBox* ChartView::add_choice(const QString& label, const char* object_name,
                                 std::function<void(ViewSettings&, const std::string&)> choose) {
  auto* box = new ChoiceBox([this, choose = std::move(choose)](const std::string& value) {
    if (is_stale_) return;
    ViewSettings chosen = settings();
    choose(chosen, value);
    set_settings(std::move(chosen));
  });
  box->setObjectName(object_name);
  choices_->add(label, box);
  return box;
}

QWidget* ChartView::add_remedy(const QString& label, Remedy remedy) {
  QPushButton* button = make_remedy_button(remedy);
  connect(button, &QPushButton::clicked, this, [this, remedy] { emit remedy_requested(remedy); });
  choices_->add(label, button);
  return button;
}

void ChartView::settle() {
  job_->settle();
}

std::vector<std::string> ChartView::warnings() const {
  if (warning_.empty()) return {};
  return {warning_};
}

int ChartView::least_height() const {
  if (is_stale_ || !missing_data_.empty()) return 0;
  const int above = body()->y() + (choices_->isHidden() ? 0 : choices_->height());
  return above + plot_->minimumHeight() + splitter_->handleWidth() + tabs_->minimumHeight();
}

QSize ChartView::natural_chart_size() const {
  return plot_->natural_size();
}

void ChartView::paint_chart(QCPPainter& painter, QSize size) {
  plot_->paint_to(painter, size);
}

std::vector<Table> ChartView::tables() const {
  std::vector<Table> tables;
  tables.reserve(origins_.size());
  for (std::size_t i = 0; i < origins_.size(); ++i) tables.push_back(table_view(i).table());
  return tables;
}

QColor ChartView::cell_color(const Table& /*table*/, std::size_t /*row*/, std::size_t /*column*/) const {
  return {};
}

void ChartView::showEvent(QShowEvent* /*event*/) {
  show_selection();
}

void ChartView::show_summary(Summary summary) {
  missing_data_ = std::move(summary.missing_data);
  findings_ = std::move(summary.findings);
  warning_ = std::move(summary.warning);
  update_banner();
  is_stale_ = false;
  choices_->setVisible(!document().data().empty() && choices_->offers_a_choice());
  missing_data_.empty() ? pages_->setCurrentWidget(splitter_) : show_empty_state();
  show_tables(std::move(summary.tables));
  show_selection();
  emit least_height_changed();
}

void ChartView::show_empty_state() {
  std::vector remedies{measuring_remedy_, Remedy::open_file};
  if (document().is_live()) remedies.clear();
  if (!document().filter().empty()) remedies.insert(remedies.begin(), Remedy::clear_filter);
  empty_->set_message((document().is_live() ? "Waiting for results. " : "") + missing_data_, remedies);
  pages_->setCurrentWidget(empty_);
}

void ChartView::show_tables(std::vector<LinkedTable> tables) {
  const int count = static_cast<int>(tables.size());
  free_in_background(std::exchange(origins_, {}));
  while (tabs_->count() > count) delete tabs_->widget(count);
  while (tabs_->count() < count) add_table();
  for (int i = 0; i < count; ++i) {
    tabs_->setTabText(i, without_mnemonics(elide_text(tables[i].table.title, font(), 260)));
    origins_.push_back(std::move(tables[i].origins));
    TableView& view = table_view(i);
    view.set_table(std::move(tables[i].table), [this, &view](std::size_t row, std::size_t column) {
      return TableView::CellStyle{cell_color(view.table(), row, column)};
    });
  }
  // Folded away, the tables still show their tabs.
  tabs_->setMinimumHeight(std::max(tabs_->tabBar()->sizeHint().height(), 1));
}

void ChartView::add_table() {
  auto* view = new TableView;
  view->setFrameShape(QFrame::NoFrame);
  const int index = tabs_->addTab(view, {});
  connect(view, &TableView::rows_selected, this, [this, index, view](const std::vector<std::size_t>& rows) {
    const QScopedValueRollback selecting(selecting_table_, view);
    std::vector<Origin> origins;
    for (const std::size_t row : rows) std::ranges::copy(origins_[index][row], std::back_inserter(origins));
    select_origins(origins, false);
  });
}

void ChartView::toggle_tables(int clicked_tab) {
  const int whole = splitter_->height();
  if (tabs_->height() < 2 * tabs_->minimumHeight()) {
    splitter_->setSizes({whole / 2, whole / 2});
  } else if (clicked_tab == tabs_->currentIndex()) {
    splitter_->setSizes({whole, 0});
  }
}

TableView& ChartView::table_view(std::size_t index) const {
  return *static_cast<TableView*>(tabs_->widget(static_cast<int>(index)));
}

void ChartView::show_selection() {
  if (!isVisible()) return;
  SelectedOrigins selected(document().selection());
  const auto is_selected = [&](const Origin& origin) { return selected.contains(origin); };
  for (std::size_t i = 0; i < origins_.size(); ++i) {
    if (&table_view(i) == selecting_table_) continue;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < origins_[i].size() && selected.size() > 0; ++row) {
      if (std::ranges::any_of(origins_[i][row], is_selected)) rows.push_back(row);
    }
    table_view(i).select_rows(rows);
  }
  plot_->show_selection(std::move(selected));
}

void ChartView::select_origins(const std::vector<Origin>& origins, bool is_adding) {
  if (is_stale_) return;
  Selection selection = is_adding ? document().selection() : Selection{};
  MeasurementSet seen(selection.measurements);
  for (const Origin& origin : origins) {
    if (origin.dispatch) selection.dispatch = origin.dispatch;
    if (seen.insert(origin.measurement)) selection.measurements.push_back(origin.measurement);
  }
  document().select(std::move(selection));
}

}  // namespace ks
