#include "widgets/diff/row_inspector.h"

#include <fmt/format.h>

#include <QBoxLayout>
#include <QLabel>

#include "engine/analysis/compare/comparison_table.h"
#include "engine/analysis/tables/wording.h"
#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"
#include "widgets/diff/distribution_chart.h"
#include "widgets/diff/row_description.h"
#include "widgets/tables/table_view.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

/// Marks what differs between the sides, apart from the time, which always does.
TableView::Styler kernel_difference_styler(const Table& table) {
  return [table](std::size_t line, std::size_t column) {
    const auto& cells = table.rows[line];
    const bool differs = table.columns[column].name != "Time" && column + 1 < cells.size() &&
                         cells[column].text.find(" → ") != std::string::npos;
    return TableView::CellStyle{differs ? theme().caution : QColor(),
                                [text = cells.back().text] { return text; }};
  };
}

}  // namespace

RowInspector::RowInspector(Document& document, QWidget* parent)
    : QWidget(parent),
      heading_(new QLabel),
      distributions_(new DistributionChart),
      kernels_(new TableView),
      job_(
          *this,
          [this, &document] {
            return [row = row_.value_or(ComparedRow()), data = document.snapshot()](const std::stop_token&) {
              return std::pair(row, row_detail(*data, row));
            };
          },
          [this](std::pair<ComparedRow, RowDetail> result) {
            show_detail(result.first, std::move(result.second));
          }) {
  setAccessibleName("The selected row");
  heading_->setObjectName("diff_row_heading");
  heading_->setTextFormat(Qt::PlainText);
  heading_->setWordWrap(true);
  heading_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  kernels_->setObjectName("diff_kernels");

  auto* panes = new QHBoxLayout;
  panes->addWidget(distributions_, 2);
  panes->addWidget(kernels_, 3);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(6, 4, 6, 0);
  layout->addWidget(heading_);
  layout->addLayout(panes, 1);
  hide();
}

void RowInspector::show_row(std::optional<ComparedRow> row) {
  const bool is_same_row = row && row_ && row->ref.id == row_->ref.id && row->cmp.id == row_->cmp.id;
  row_ = std::move(row);
  setVisible(row_.has_value());
  if (is_same_row) {
    job_.request_throttled();
  } else {
    job_.request();
  }
}

void RowInspector::show_detail(const ComparedRow& row, RowDetail detail) {
  const std::string remarks = remarks_on(row);
  heading_->setText(to_qt(fmt::format("{}    {}{}", elide(row.label(), 200), describe_verdict(row),
                                      remarks.empty() ? "" : "; " + printable(elide(remarks, 300)))));
  heading_->setToolTip(plain_tooltip(describe_row(row)));
  const Table table = kernel_pair_table(detail.kernels);
  kernels_->set_table(table, kernel_difference_styler(table));
  kernels_->setVisible(!detail.kernels.empty());
  distributions_->show_row(row, std::move(detail));
}

}  // namespace ks
