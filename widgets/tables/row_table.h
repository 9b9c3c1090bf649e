// The base of every table: compact rows that are selected whole, and copied by Ctrl+C or a context menu.
#pragma once

#include <QTableView>
#include <cstdint>
#include <string>
#include <vector>

#include "engine/base/table.h"

namespace ks {

/// A position is a row's number on screen.
class RowTable : public QTableView {
  Q_OBJECT

 public:
  void setModel(QAbstractItemModel* model) override;
  /// What Ctrl+C and the context menu copy.
  virtual Table rows_to_copy() = 0;

 protected:
  enum class Fit : std::uint8_t {
    anew,
    only_wider,  ///< While results arrive, so that the table does not jitter.
  };

  explicit RowTable(QWidget* parent);

  /// In rising order.
  std::vector<int> selected_positions() const;
  /// Takes a flag for each position, or none at all. Does not call take_selection().
  void show_selected(std::vector<bool> is_selected);
  void scroll_to_selection();
  /// The user changed the selection.
  virtual void take_selection() = 0;
  void fit_columns(Fit fit);

  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void copy_as(std::string (*render)(const Table&));

  /// A selection in so many pieces that Qt's selection model would take seconds over it. Otherwise empty.
  std::vector<bool> scattered_;
  bool is_showing_selection_ = false;
};

/// For a model's Qt::TextAlignmentRole: numbers stand on the right.
QVariant cell_alignment(bool is_number);

}  // namespace ks
