// The selected row of a comparison: its verdict, both sides' samples, and their kernels.
#pragma once

#include <QWidget>
#include <optional>

#include "engine/analysis/compare/row_detail.h"
#include "widgets/document/background_job.h"
#include "widgets/document/document.h"

class QLabel;

namespace ks {

class DistributionChart;
class TableView;

class RowInspector : public QWidget {
 public:
  explicit RowInspector(Document& document, QWidget* parent = nullptr);

  /// The row must come from the document's present data.
  void show_row(std::optional<ComparedRow> row);
  void settle() { job_.settle(); }

 private:
  void show_detail(const ComparedRow& row, RowDetail detail);

  std::optional<ComparedRow> row_;
  QLabel* heading_;
  DistributionChart* distributions_;
  TableView* kernels_;
  BackgroundJob job_;
};

}  // namespace ks
