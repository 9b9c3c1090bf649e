#include "widgets/core/table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <algorithm>

#include "engine/base/text.h"
#include "widgets/core/qt_text.h"
#include "widgets/core/table_model.h"

namespace ks {
namespace {

/// What spreadsheets expect on the clipboard. As in CSV, text that looks like a formula stays text.
std::string tab_separated(const Table& table) {
  const auto field = [](const Cell& cell) {
    const std::string text = printable(cell.text);
    const bool is_risky = trim(text).find_first_of("=+-@\"") == 0 && !cell.number && !parse_real(text);
    return is_risky ? "'" + text : text;
  };
  std::vector<std::string> fields;
  for (const Column& column : table.columns) fields.push_back(field(column.name));
  std::string text = join(fields, "\t") + "\n";
  for (const auto& row : table.rows) {
    fields.clear();
    for (const Cell& cell : row) fields.push_back(field(cell));
    text += join(fields, "\t") + "\n";
  }
  return text;
}

}  // namespace

TableView::TableView(QWidget* parent) : QTableView(parent), model_(new TableModel(this)) {
  setModel(model_);
  setSelectionBehavior(SelectRows);
  setAlternatingRowColors(true);
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);

  QHeaderView* header = horizontalHeader();
  header->setHighlightSections(false);
  header->setResizeContentsPrecision(100);
  header->setSortIndicator(-1, Qt::AscendingOrder);
  header->setSortIndicatorShown(true);
  header->setSortIndicatorClearable(true);
  connect(header, &QHeaderView::sortIndicatorChanged, this, &TableView::sort_by);
}

void TableView::set_table(Table table, Styler styler) {
  const QScopedValueRollback updating(is_updating_, true);
  const bool has_same_columns =
      std::ranges::equal(table.columns, model_->table().columns, {}, &Column::name, &Column::name);
  const int scroll = verticalScrollBar()->value();
  if (!table.title.empty()) setAccessibleName(to_qt(table.title));
  model_->set_table(std::move(table), std::move(styler));
  if (!has_same_columns) {
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    for (int column = 0; column < model_->columnCount({}); ++column) setColumnWidth(column, 1);
  }
  fit_columns();
  verticalScrollBar()->setValue(scroll);
}

const Table& TableView::table() const {
  return model_->table();
}

std::vector<std::size_t> TableView::selected_rows() const {
  std::vector<int> positions;
  for (const QItemSelectionRange& range : selectionModel()->selection()) {
    for (int position = range.top(); position <= range.bottom(); ++position) positions.push_back(position);
  }
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  std::vector<std::size_t> rows;
  rows.reserve(positions.size());
  for (const int position : positions) rows.push_back(model_->order()[position]);
  return rows;
}

void TableView::select_rows(const std::vector<std::size_t>& rows) {
  if (rows == selected_rows()) return;
  const QScopedValueRollback updating(is_updating_, true);
  const auto& order = model_->order();
  std::vector<bool> is_wanted(order.size());
  for (const std::size_t row : rows) {
    if (row < order.size()) is_wanted[row] = true;
  }
  QItemSelection selection;
  const int count = model_->rowCount({});
  for (int end = 0; end < count; ++end) {
    const int begin = end;
    while (end < count && is_wanted[order[end]]) ++end;
    if (end > begin) selection.select(model_->index(begin, 0), model_->index(end - 1, 0));
  }
  selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  if (!selection.empty()) scrollTo(selection.front().topLeft());
}

Table TableView::shown_rows() const {
  const auto selected = selected_rows();
  Table shown{table().title, table().columns, {}};
  for (const std::size_t row : selected.empty() ? model_->order() : selected) {
    shown.rows.push_back(table().rows[row]);
  }
  return shown;
}

void TableView::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) {
    QApplication::clipboard()->setText(to_qt(tab_separated(shown_rows())));
  } else {
    QTableView::keyPressEvent(event);
  }
}

void TableView::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const auto add_copy = [&](const char* label, std::string (*render)(const Table&)) {
    menu->addAction(label,
                    [this, render] { QApplication::clipboard()->setText(to_qt(render(shown_rows()))); });
  };
  add_copy("&Copy", tab_separated);
  add_copy("Copy as &Markdown", to_markdown);
  add_copy("Copy as C&SV", to_csv);
  menu->popup(event->globalPos());
}

void TableView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  if (!is_updating_) emit rows_selected(selected_rows());
}

void TableView::sort_by(int column, Qt::SortOrder order) {
  const QScopedValueRollback updating(is_updating_, true);
  const auto rows = selected_rows();
  model_->sort(column, order);
  select_rows(rows);
}

void TableView::fit_columns() {
  // Columns only grow while results arrive, so that the table does not jitter.
  for (int column = 0; column < model_->columnCount({}); ++column) {
    const int wanted = std::max(sizeHintForColumn(column) + 14, horizontalHeader()->sectionSizeHint(column));
    setColumnWidth(column, std::max(columnWidth(column), std::min(wanted, 440)));
  }
}

}  // namespace ks
