#include "app/window/workspace/results_table.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <algorithm>

#include "app/models/summary_text.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"

namespace ks {

ResultsTable::ResultsTable(Document& document, QWidget* parent)
    : RowTable(parent), document_(document), model_(new ResultsModel(document, *this)) {
  setObjectName("results");
  setAccessibleName("Results");
  setFrameShape(QFrame::NoFrame);
  RowTable::setModel(model_);
  connect(horizontalHeader(), &QHeaderView::sectionClicked, this, &ResultsTable::cycle_sort);
  connect(model_, &ResultsModel::rows_about_to_change, this, [this] { show_selected({}); });
  connect(model_, &ResultsModel::modelReset, this, [this] { are_columns_fitted_ = false; });
  connect(model_, &ResultsModel::rows_changed, this, &ResultsTable::take_new_rows);
  connect(&document, &Document::selection_changed, this, [this] {
    if (is_selecting_) return;
    show_document_selection();
    scroll_to_selection();
  });
}

// Ascending, descending, and then the order of arrival again.
void ResultsTable::cycle_sort(int column) {
  const bool is_same = column == model_->sort_column();
  if (is_same && model_->order().is_descending) column = -1;
  const Qt::SortOrder order = is_same ? Qt::DescendingOrder : Qt::AscendingOrder;
  horizontalHeader()->setSortIndicator(column, order);
  model_->sort(column, order);
}

void ResultsTable::take_new_rows() {
  const bool was_at_end = verticalScrollBar()->value() == verticalScrollBar()->maximum();
  horizontalHeader()->setSortIndicator(
      model_->sort_column(), model_->order().is_descending ? Qt::DescendingOrder : Qt::AscendingOrder);
  show_document_selection();
  if (document_.is_live() && was_at_end && model_->sort_column() < 0) scrollToBottom();
  if (are_columns_fitted_ && !document_.is_live()) return;
  fit_columns(are_columns_fitted_ ? Fit::only_wider : Fit::anew);
  are_columns_fitted_ = model_->rowCount() > 0;
}

std::vector<MeasurementId> ResultsTable::selected_measurements() const {
  const std::vector<int> positions = selected_positions();
  std::vector<MeasurementId> ids(positions.size());
  std::ranges::transform(positions, ids.begin(),
                         [this](int position) { return model_->shown().rows[position]; });
  return ids;
}

void ResultsTable::show_document_selection() {
  show_selected(model_->shown().rows_among(document_.selection().measurements));
}

void ResultsTable::take_selection() {
  const QScopedValueRollback selecting(is_selecting_, true);
  document_.select({.measurements = selected_measurements()});
}

Table ResultsTable::rows_to_copy() {
  // More would block the window for a noticeable time.
  constexpr std::size_t most_rows = 20'000;
  const ResultIndex& shown = model_->shown();
  if (shown.rows.empty()) return {};
  std::vector<MeasurementId> rows = selected_measurements();
  if (rows.empty()) rows = shown.rows;
  const bool is_cut = rows.size() > most_rows;
  if (is_cut) rows.resize(most_rows);
  const QString count = to_qt(count_of(rows.size(), "row"));
  emit copied(is_cut ? "only the first " + count + "; File > Export Results writes them all" : count);
  return result_table(shown.data->measurements, shown.columns, rows);
}

void ResultsTable::paintEvent(QPaintEvent* event) {
  RowTable::paintEvent(event);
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
