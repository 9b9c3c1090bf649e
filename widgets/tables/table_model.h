// The item model behind TableView: a Table, and the order in which its rows are shown.
#pragma once

#include <QAbstractTableModel>
#include <vector>

#include "widgets/tables/table_view.h"

namespace ks {

class TableModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void set_table(Table table, TableView::Styler styler);
  const Table& table() const { return table_; }
  /// The table's row at each position on screen.
  const std::vector<std::size_t>& order() const { return order_; }

  int rowCount(const QModelIndex& parent) const override;
  int columnCount(const QModelIndex& parent) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  /// Column -1 restores the table's own order.
  void sort(int column, Qt::SortOrder order) override;

 private:
  void arrange();

  Table table_;
  TableView::Styler styler_;
  std::vector<bool> is_numeric_;
  std::vector<std::size_t> order_;
  int sort_column_ = -1;
  Qt::SortOrder sort_order_ = Qt::AscendingOrder;
};

}  // namespace ks
