#include "widgets/tables/table_view.h"

#include <QHeaderView>
#include <QScrollBar>
#include <algorithm>
#include <utility>

#include "widgets/controls/qt_text.h"
#include "widgets/tables/table_model.h"

namespace ks {

TableView::TableView(QWidget* parent) : RowTable(parent), model_(new TableModel(this)) {
  RowTable::setModel(model_);
  horizontalHeader()->setSortIndicatorClearable(true);
  connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &TableView::sort_by);
}

void TableView::set_table(Table table, Styler styler) {
  const bool has_same_columns =
      std::ranges::equal(table.columns, model_->table().columns, {}, &Column::name, &Column::name);
  const int scroll = verticalScrollBar()->value();
  if (!table.title.empty()) setAccessibleName(to_qt(table.title));
  show_selected({});
  model_->set_table(std::move(table), std::move(styler));
  if (!has_same_columns) horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  fit_columns(has_same_columns ? Fit::only_wider : Fit::anew);
  verticalScrollBar()->setValue(scroll);
}

const Table& TableView::table() const {
  return model_->table();
}

std::vector<std::size_t> TableView::selected_rows() const {
  const std::vector<int> positions = selected_positions();
  std::vector<std::size_t> rows(positions.size());
  std::ranges::transform(positions, rows.begin(), [this](int position) { return model_->order()[position]; });
  return rows;
}

void TableView::select_rows(const std::vector<std::size_t>& rows) {
  if (rows == selected_rows()) return;
  const auto& order = model_->order();
  std::vector<bool> is_wanted(order.size());
  for (const std::size_t row : rows) {
    if (row < order.size()) is_wanted[row] = true;
  }
  std::vector<bool> is_selected(order.size());
  for (std::size_t position = 0; position < order.size(); ++position) {
    is_selected[position] = is_wanted[order[position]];
  }
  show_selected(std::move(is_selected));
  scroll_to_selection();
}

Table TableView::rows_to_copy() {
  const auto selected = selected_rows();
  Table shown{table().title, table().columns, {}};
  for (const std::size_t row : selected.empty() ? model_->order() : selected) {
    shown.rows.push_back(table().rows[row]);
  }
  return shown;
}

void TableView::take_selection() {
  emit rows_selected(selected_rows());
}

void TableView::sort_by(int column, Qt::SortOrder order) {
  const auto rows = selected_rows();
  show_selected({});
  model_->sort(column, order);
  select_rows(rows);
}

}  // namespace ks
