// The table of all measurements. Its selection is the document's.
#pragma once

#include <QTableView>

#include "app/models/results_model.h"

namespace ks {

class ResultsTable : public QTableView {
  Q_OBJECT

 public:
  explicit ResultsTable(Document& document, QWidget* parent = nullptr);

  ResultsModel& results() { return *model_; }

 signals:
  void copied(const QString& what);

 protected:
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
  void keyPressEvent(QKeyEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void cycle_sort(int column);
  void take_new_rows();
  void show_selection(bool should_scroll);
  void copy_selection(std::string (*render)(const Table&));

  Document& document_;
  ResultsModel* model_;
  Qt::SortOrder sort_order_ = Qt::AscendingOrder;
  int fitted_rows_ = 0;
  bool is_syncing_ = false;
};

}  // namespace ks
