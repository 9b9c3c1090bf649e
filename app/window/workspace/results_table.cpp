#include "app/window/workspace/results_table.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <algorithm>

#include "app/models/summary_text.h"
#include "app/window/common/controls.h"
#include "widgets/core/qt_text.h"

namespace ks {
namespace {

constexpr int widest_result_column = 420;
/// More would block the window for a noticeable time. Export Results has no limit.
constexpr std::size_t most_rows_copied = 20'000;

/// Keeps a number clear of the words in the next column.
class NumberPadding : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    if (option->displayAlignment.testFlag(Qt::AlignRight)) option->text += QString(2, QChar::Nbsp);
  }
};

}  // namespace

ResultsTable::ResultsTable(Document& document, QWidget* parent)
    : QTableView(parent), document_(document), model_(new ResultsModel(document, *this)) {
  setObjectName("results");
  setAccessibleName("Results");
  setModel(model_);
  // Before each repaint, a header that knows the selection asks every row whether its column is selected.
  horizontalHeader()->setSelectionModel(new QItemSelectionModel(model_, this));
  style_as_list(*this);
  setItemDelegate(new NumberPadding(this));
  horizontalHeader()->setSortIndicatorShown(true);
  horizontalHeader()->setSortIndicator(-1, sort_order_);
  connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &ResultsTable::cycle_sort);
  connect(model_, &ResultsModel::rows_about_to_change, this, [this] {
    is_syncing_ = true;
    clearSelection();
  });
  connect(model_, &ResultsModel::modelReset, this, [this] { fitted_rows_ = 0; });
  connect(model_, &ResultsModel::rows_changed, this, &ResultsTable::take_new_rows);
  connect(&document, &Document::selection_changed, this, [this] {
    if (!is_syncing_) show_selection(true);
  });
}

// Ascending, descending, and then the order of arrival again.
void ResultsTable::cycle_sort(int column) {
  const bool is_same = column == model_->sort_column();
  if (is_same && sort_order_ == Qt::DescendingOrder) column = -1;
  sort_order_ = is_same ? Qt::DescendingOrder : Qt::AscendingOrder;
  horizontalHeader()->setSortIndicator(column, sort_order_);
  model_->sort(column, sort_order_);
}

void ResultsTable::take_new_rows() {
  is_syncing_ = false;
  const bool is_first_fit = fitted_rows_ == 0;
  const bool was_at_end = verticalScrollBar()->value() == verticalScrollBar()->maximum();
  horizontalHeader()->setSortIndicator(model_->sort_column(), sort_order_);
  show_selection(false);
  if (document_.is_live() && was_at_end && model_->sort_column() < 0) scrollToBottom();
  if (!is_first_fit && !document_.is_live()) return;
  // Columns only grow during a run, so that they do not jitter.
  for (int column = 0; column < model_->columnCount(); ++column) {
    const int title = horizontalHeader()->fontMetrics().horizontalAdvance(
        model_->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
    const int wanted = std::min(std::max(sizeHintForColumn(column) + 6, title + 22), widest_result_column);
    if (is_first_fit || wanted > columnWidth(column)) setColumnWidth(column, wanted);
  }
  fitted_rows_ = model_->rowCount();
}

void ResultsTable::show_selection(bool should_scroll) {
  const QScopedValueRollback syncing(is_syncing_, true);
  const QItemSelection rows = model_->rows_of(document_.selection().measurements);
  selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
  if (!should_scroll || rows.isEmpty()) return;
  const QModelIndex first = model_->index(rows.front().top(), std::max(columnAt(0), 0));
  selectionModel()->setCurrentIndex(first, QItemSelectionModel::NoUpdate);
  scrollTo(first);
}

void ResultsTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  if (is_syncing_) return;
  const QScopedValueRollback syncing(is_syncing_, true);
  document_.select({.measurements = model_->measurements_in(selectionModel()->selection())});
}

void ResultsTable::copy_selection(std::string (*render)(const Table&)) {
  auto rows = model_->measurements_in(selectionModel()->selection());
  if (rows.empty()) return;
  const bool is_cut = rows.size() > most_rows_copied;
  if (is_cut) rows.resize(most_rows_copied);
  const ResultIndex& shown = model_->shown();
  QGuiApplication::clipboard()->setText(
      to_qt(render(result_table(shown.data->measurements, shown.columns, rows))));
  const QString count = to_qt(grouped_count(rows.size(), "row", "rows"));
  emit copied(is_cut ? "only the first " + count + "; File > Export Results writes them all" : count);
}

void ResultsTable::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) {
    copy_selection(to_markdown);
  } else if (event->key() == Qt::Key_Escape) {
    document_.select({});
  } else {
    QTableView::keyPressEvent(event);
  }
}

void ResultsTable::contextMenuEvent(QContextMenuEvent* event) {
  if (!selectionModel()->hasSelection()) return;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction("Copy as Markdown\tCtrl+C", this, [this] { copy_selection(to_markdown); });
  menu->addAction("Copy as CSV", this, [this] { copy_selection(to_csv); });
  menu->popup(event->globalPos());
}

void ResultsTable::paintEvent(QPaintEvent* event) {
  QTableView::paintEvent(event);
  if (model_->rowCount() > 0) return;
  const bool has_any = !document_.data().measurements.empty();
  if (has_any && document_.filter().empty()) return;
  QPainter painter(viewport());
  painter.setPen(palette().color(QPalette::PlaceholderText));
  painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                   has_any               ? "No measurement matches the filter."
                   : document_.is_live() ? "Measurements appear here as they arrive."
                                         : "There are no measurements here.");
}

}  // namespace ks
