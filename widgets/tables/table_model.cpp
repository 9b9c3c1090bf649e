#include "widgets/tables/table_model.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/escape.h"
#include "engine/model/axes.h"
#include "widgets/controls/qt_text.h"
#include "widgets/document/free_in_background.h"

namespace ks {
namespace {

bool cell_sorts_before(const Cell& a, const Cell& b) {
  if (a.number && b.number) return *a.number < *b.number;
  return axis_value_less(canonical_axis_value(a.text), canonical_axis_value(b.text));
}

}  // namespace

void TableModel::set_table(Table table, TableView::Styler styler) {
  beginResetModel();
  free_in_background(std::exchange(table_, std::move(table)));
  styler_ = std::move(styler);
  for (auto& row : table_.rows) row.resize(table_.columns.size());
  is_numeric_.clear();
  for (std::size_t i = 0; i < table_.columns.size(); ++i) is_numeric_.push_back(table_.is_numeric(i));
  arrange();
  endResetModel();
}

int TableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
  const std::size_t row = order_[index.row()];
  const Cell& cell = table_.rows[row][index.column()];
  const auto style = [&] { return styler_ ? styler_(row, index.column()) : TableView::CellStyle{}; };
  switch (role) {
    case Qt::DisplayRole: return to_qt(printable(cell.text));
    case Qt::TextAlignmentRole: return cell_alignment(is_numeric_[index.column()]);
    case Qt::ForegroundRole: {
      const QColor color = style().text_color;
      return color.isValid() ? QVariant(QBrush(color)) : QVariant();
    }
    case Qt::ToolTipRole: {
      const auto describe = style().tooltip;
      if (const std::string tooltip = describe ? describe() : ""; !tooltip.empty())
        return plain_tooltip(tooltip);
      const bool may_be_cut = cell.text.size() > 24;
      return plain_tooltip(cell.whole_text.empty() && may_be_cut ? cell.text : cell.whole_text);
    }
    default: return {};
  }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) return {};
  if (role == Qt::DisplayRole) return to_qt(printable(table_.columns[section].name));
  return role == Qt::TextAlignmentRole ? cell_alignment(is_numeric_[section]) : QVariant();
}

void TableModel::sort(int column, Qt::SortOrder order) {
  beginResetModel();
  sort_column_ = column;
  sort_order_ = order;
  arrange();
  endResetModel();
}

void TableModel::arrange() {
  order_.resize(table_.rows.size());
  std::iota(order_.begin(), order_.end(), 0);
  if (sort_column_ < 0 || sort_column_ >= columnCount({})) return;
  std::ranges::stable_sort(order_, [&](std::size_t first, std::size_t second) {
    const Cell& a = table_.rows[first][sort_column_];
    const Cell& b = table_.rows[second][sort_column_];
    // Cells with no number stay at the bottom in both directions.
    if (a.number.has_value() != b.number.has_value()) return a.number.has_value();
    return sort_order_ == Qt::AscendingOrder ? cell_sorts_before(a, b) : cell_sorts_before(b, a);
  });
}

}  // namespace ks
