// The table of all measurements. Its selection is the document's.
#pragma once

#include "app/models/results_model.h"
#include "widgets/tables/row_table.h"

namespace ks {

class ResultsTable : public RowTable {
  Q_OBJECT

 public:
  explicit ResultsTable(Document& document, QWidget* parent = nullptr);

  ResultsModel& results() { return *model_; }
  Table rows_to_copy() override;

 signals:
  void copied(const QString& what);

 protected:
  void take_selection() override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void cycle_sort(int column);
  void take_new_rows();
  std::vector<MeasurementId> selected_measurements() const;
  void show_document_selection();

  Document& document_;
  ResultsModel* model_;
  bool are_columns_fitted_ = false;
  /// The selection is being made here, and must not be shown again from the document.
  bool is_selecting_ = false;
};

}  // namespace ks
