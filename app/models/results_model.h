// Every measurement that passes the document's filter, as a sortable table.
#pragma once

#include <QAbstractTableModel>

#include "app/models/result_index.h"
#include "widgets/document/background_job.h"
#include "widgets/document/document.h"

namespace ks {

class ResultsModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  /// Follows the document while `owner` is visible.
  ResultsModel(Document& document, QWidget& owner);

  const ResultIndex& shown() const { return shown_; }
  const ResultOrder& order() const { return order_; }
  /// The column that the rows are sorted by, or -1.
  int sort_column() const;

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  /// Returns at once; the rows move when the new order is ready. Column -1 is the order of arrival.
  void sort(int column, Qt::SortOrder order) override;

 signals:
  /// Between these two, a row number may come to stand for another measurement.
  void rows_about_to_change();
  void rows_changed();

 private:
  void clear();
  void show(ResultIndex next);
  void exchange_rows(ResultIndex& next);

  ResultIndex shown_;
  ResultOrder order_;
  BackgroundJob job_;
};

}  // namespace ks
