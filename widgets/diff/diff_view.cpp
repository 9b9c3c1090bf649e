#include "widgets/diff/diff_view.h"

#include <fmt/format.h>

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QSplitter>
#include <QStackedLayout>
#include <algorithm>
#include <set>

#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/compare/findings.h"
#include "engine/analysis/compare/pull_request.h"
#include "engine/analysis/selection/facets.h"
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/diff/diff_chart.h"
#include "widgets/diff/diff_controls.h"
#include "widgets/diff/row_description.h"
#include "widgets/diff/row_inspector.h"
#include "widgets/tables/table_view.h"
#include "widgets/view/empty_state.h"

namespace ks {
namespace {

constexpr const char* diff_title = "Ref against Cmp";

Table diff_table(const std::vector<const ComparedRow*>& rows) {
  Table table = comparison_table(rows, TableDetail::full);
  table.title = diff_title;
  return table;
}

}  // namespace

struct DiffView::Update {
  std::shared_ptr<const DiffContent> content = std::make_shared<const DiffContent>();
  Table table;
  std::vector<std::size_t> table_rows;
};

DiffView::DiffView(Document& document, QWidget* parent)
    : View(document, "diff", parent),
      pages_(new QStackedLayout(body())),
      empty_(new EmptyState),
      controls_(new DiffControls),
      chart_(new DiffChart),
      table_(new TableView),
      inspector_(new RowInspector(document)),
      job_(
          *this, [this] { return prepare_update(); },
          [this](Update update) { show_update(std::move(update)); }) {
  setAccessibleName(diff_title);
  table_->setObjectName("diff_table");
  setFocusProxy(table_);
  lay_out();
  connect_parts();
  connect_settings();
  show_update({});
  job_.request();
}

void DiffView::lay_out() {
  // The inspector opens beside the table, so that selecting a row never moves the chart.
  auto* lower = new QSplitter;
  lower->addWidget(table_);
  lower->addWidget(inspector_);
  lower->setSizes({5600, 4400});
  lower->setMinimumSize(1, 60);
  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->setObjectName("diff_splitter");
  splitter->addWidget(chart_);
  splitter->addWidget(lower);
  splitter->setSizes({6800, 3200});
  chart_->setMinimumHeight(200);
  attach(*chart_);

  auto* page = new QWidget;
  auto* layout = new QVBoxLayout(page);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(controls_);
  layout->addWidget(splitter, 1);
  pages_->addWidget(empty_);
  pages_->addWidget(page);
}

void DiffView::connect_parts() {
  connect(&document(), &Document::replaced, this, [this] {
    // The rows on show name measurements that are gone.
    show_update({});
    job_.request();
  });
  connect(&document(), &Document::appended, this, [this](bool measurements_changed) {
    if (measurements_changed) job_.request_throttled();
  });
  connect(&document(), &Document::filter_changed, &job_, &BackgroundJob::request);
  connect(&document(), &Document::selection_changed, this, &DiffView::show_selection);
  connect(&document(), &Document::live_changed, this, [this] {
    offer_refinement();
    job_.request_throttled();
  });
  connect(&job_, &BackgroundJob::failed, this, [this](const QString& message) {
    empty_->set_message(message.toStdString(), {});
    pages_->setCurrentWidget(empty_);
  });
  connect(empty_, &EmptyState::remedy_requested, this, &View::remedy_requested);

  connect(controls_, &DiffControls::refinement_requested, this, &View::refinement_requested);
  connect(controls_, &DiffControls::copy_requested, this, [this] {
    settle();
    QApplication::clipboard()->setText(to_qt(markdown()));
  });

  connect(chart_, &MarkPlot::picked, this, [this](const std::vector<Origin>& origins, bool is_adding) {
    std::vector<MeasurementId> cmp_sides;
    cmp_sides.reserve(origins.size());
    for (const Origin& origin : origins) cmp_sides.push_back(origin.measurement);
    const auto picked = content_->measurements_of(content_->rows_of(cmp_sides));
    std::set<MeasurementId> wanted(picked.begin(), picked.end());
    const auto& selected = document().selection().measurements;
    if (is_adding) wanted.insert(selected.begin(), selected.end());
    document().select({{wanted.begin(), wanted.end()}, {}});
  });
  connect(table_, &TableView::rows_selected, this, [this](std::vector<std::size_t> lines) {
    for (std::size_t& line : lines) line = table_rows_[line];
    document().select({content_->measurements_of(lines), {}});
  });
}

void DiffView::connect_settings() {
  const auto edit = [this](auto change) {
    ViewSettings edited = settings();
    change(edited);
    set_settings(std::move(edited));
  };
  connect(controls_, &DiffControls::margin_chosen, this, [this, edit](const std::optional<Margin>& margin) {
    edit([&](ViewSettings& settings) { settings.margin = margin; });
    // Even an unchanged margin is spelled out again in its field.
    job_.request();
  });
  connect(controls_, &DiffControls::heat_axes_chosen, this,
          [edit](const std::string& x, const std::string& y) {
            edit([&](ViewSettings& settings) {
              settings.axis = x;
              settings.split = y;
            });
          });
  connect(controls_, &DiffControls::rows_chosen, this,
          [edit](const std::string& rows) { edit([&](ViewSettings& settings) { settings.rows = rows; }); });
  connect(this, &View::settings_changed, this, [this] {
    controls_->show_settings(settings());
    job_.request();
  });
  controls_->show_settings(settings());
}

std::function<DiffView::Update(const std::stop_token&)> DiffView::prepare_update() const {
  return [data = document().snapshot(), filter = document().filter(), settings = settings(),
          is_live = document().is_live()](const std::stop_token& stop) {
    Update update{std::make_shared<const DiffContent>(*data, filter, settings, is_live)};
    if (stop.stop_requested()) throw Cancelled();
    const Comparison& comparison = update.content->comparison;
    auto rows = by_importance(comparison);
    const RowChoice choice = row_choice_of(settings);
    std::erase_if(rows, [&](const ComparedRow* row) { return !is_chosen(*row, choice); });
    for (const ComparedRow* row : rows)
      update.table_rows.push_back(static_cast<std::size_t>(row - comparison.rows.data()));
    update.table = diff_table(rows);
    if (choice != RowChoice::all) update.table.title += fmt::format(" (rows: {})", settings.rows);
    return update;
  };
}

void DiffView::show_update(Update update) {
  content_ = std::move(update.content);
  table_rows_ = std::move(update.table_rows);
  const auto style = [content = content_, rows = table_rows_, columns = update.table.columns](
                         std::size_t line, std::size_t column) {
    const ComparedRow& row = content->comparison.rows[rows[line]];
    const bool is_marked =
        columns[column].name == "Verdict" || (columns[column].name == "Change" && row.is_changed());
    return TableView::CellStyle{is_marked ? status_color(row.status) : QColor(),
                                [&row] { return describe_row(row); }};
  };
  table_->set_table(std::move(update.table), style);
  chart_->set_content(content_);
  controls_->show_content(*content_);
  update_banner();
  offer_refinement();
  show_selection();

  const std::string missing = missing_data();
  std::vector<Remedy> remedies{Remedy::run_comparison, Remedy::open_file};
  if (document().is_live()) remedies.clear();
  if (content_->comparison.hidden > 0) remedies = {Remedy::clear_filter};
  empty_->set_message(missing, remedies);
  pages_->setCurrentIndex(missing.empty() ? 1 : 0);
  emit least_height_changed();
}

std::vector<std::size_t> DiffView::selected_rows() const {
  const Selection& selection = document().selection();
  auto measurements = selection.measurements;
  if (const DispatchTable& dispatches = document().data().dispatches;
      selection.dispatch && *selection.dispatch < dispatches.size()) {
    measurements.push_back(dispatches[*selection.dispatch].measurement);
  }
  return content_->rows_of(measurements);
}

void DiffView::show_selection() {
  const auto rows = selected_rows();
  std::vector<std::size_t> lines;
  for (std::size_t line = 0; line < table_rows_.size(); ++line) {
    if (std::ranges::binary_search(rows, table_rows_[line])) lines.push_back(line);
  }
  auto shown = table_->selected_rows();
  std::ranges::sort(shown);
  if (shown != lines) table_->select_rows(lines);
  Selection cmp_sides;
  for (const std::size_t row : rows) cmp_sides.measurements.push_back(content_->comparison.rows[row].cmp.id);
  chart_->show_selection(SelectedOrigins(cmp_sides));
  // Of several rows, the one that the table would list first.
  if (rows.empty()) {
    inspector_->show_row({});
  } else {
    inspector_->show_row(
        content_->comparison.rows[lines.empty() ? rows.front() : table_rows_[lines.front()]]);
  }
}

void DiffView::offer_refinement() {
  const bool can_start = !document().is_live() && content_->comparison.count(RowStatus::unsure) > 0;
  const Refinement for_a_run = can_start ? Refinement::ready : Refinement::disabled;
  controls_->offer_refinement(document().data().run_request.empty() ? Refinement::hidden : for_a_run);
}

ViewSettings DiffView::relevant_settings(const ViewSettings& settings) const {
  return {.axis = settings.axis,
          .split = settings.split,
          .margin = settings.margin,
          .rows = settings.rows,
          .ref_name = settings.ref_name,
          .cmp_name = settings.cmp_name,
          .top = settings.top,
          .panel = settings.panel};
}

std::vector<PanelName> DiffView::panels() const {
  return {{std::string(diff_panel_names[0]), "The rows by name"},
          {std::string(diff_panel_names[1]), "All changes, sorted"},
          {std::string(diff_panel_names[2]), "The heat map"}};
}

int DiffView::least_height() const {
  // Less than this leaves out the findings or the heat map's numbers.
  return missing_data().empty() ? 420 : 0;
}

void DiffView::check_settings(const ViewSettings& settings) const {
  const bool needs_heat_map = settings.panel == diff_panel_names.back();
  if (settings.axis.empty() && settings.split.empty() && !needs_heat_map) return;
  const auto choices =
      heat_map(compare_sides(document().data(), settings.margin, document().filter())).choices;
  if (needs_heat_map && choices.empty())
    throw Error(ErrorKind::bad_input,
                "there is no heat map, as the rows differ along no axis that it can show");
  for (const std::string& name : {settings.axis, settings.split}) {
    if (name.empty() || spell_facet(name, choices)) continue;
    throw Error(ErrorKind::bad_input, fmt::format("the heat map has no axis '{}'; it offers {}", name,
                                                  choices.empty() ? "none" : join(choices, ", ")));
  }
}

std::vector<std::string> DiffView::warnings() const {
  return content_->warnings;
}

void DiffView::settle() {
  job_.settle();
  inspector_->settle();
}

std::string DiffView::missing_data() const {
  if (!content_->comparison.rows.empty()) return {};
  if (content_->comparison.hidden > 0) return "The filter hides every row of the comparison.";
  if (document().is_live()) return "No row has a Ref and a Cmp side yet.";
  return "The diff needs a Ref and a Cmp side: a run of two builds, two files, or a pasted compare table.";
}

QSize DiffView::natural_chart_size() const {
  return chart_->natural_size();
}

void DiffView::paint_chart(QCPPainter& painter, QSize size) {
  chart_->paint_to(painter, size);
}

std::vector<Table> DiffView::tables() const {
  return {table_->table()};
}

std::vector<std::string> DiffView::findings() const {
  return comparison_findings(content_->comparison);
}

std::string DiffView::markdown_body() const {
  return pull_request_markdown(content_->comparison, {}, content_->cause);
}

}  // namespace ks
