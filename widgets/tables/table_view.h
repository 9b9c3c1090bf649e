// Shows a Table, which a click on a heading sorts.
#pragma once

#include <QColor>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/table.h"
#include "widgets/tables/row_table.h"

namespace ks {

class TableModel;

/// Rows are always named by their position in the Table, however they are sorted on screen.
class TableView : public RowTable {
  Q_OBJECT

 public:
  /// An invalid colour and no tooltip keep the defaults.
  struct CellStyle {
    QColor text_color;
    /// Called only at a hover, whereas the colour is asked for at every paint.
    std::function<std::string()> tooltip;
  };
  using Styler = std::function<CellStyle(std::size_t row, std::size_t column)>;

  explicit TableView(QWidget* parent = nullptr);

  /// Keeps the sort order and the scroll position. The title becomes the accessible name.
  void set_table(Table table, Styler styler = {});
  const Table& table() const;

  std::vector<std::size_t> selected_rows() const;
  /// Scrolls to the first, and does not emit rows_selected().
  void select_rows(const std::vector<std::size_t>& rows);
  /// The selected rows, or else all of them, in the order shown.
  Table rows_to_copy() override;

 signals:
  /// The user changed the selection.
  void rows_selected(const std::vector<std::size_t>& rows);

 protected:
  void take_selection() override;

 private:
  void sort_by(int column, Qt::SortOrder order);

  TableModel* model_;
};

}  // namespace ks
