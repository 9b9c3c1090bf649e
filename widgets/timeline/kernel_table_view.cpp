#include "widgets/timeline/kernel_table_view.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>

#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

std::string whole_names_only(const Table& table) {
  std::vector<std::string> names;
  names.reserve(table.rows.size());
  for (const auto& row : table.rows) names.push_back(row[0].whole_text);
  return join(names, "\n");
}

}  // namespace

void KernelTableView::fit_names() {
  if (model()->columnCount() < 2) return;
  setColumnWidth(0, 24);
  const int room = viewport()->width() - (horizontalHeader()->length() - columnWidth(1));
  setColumnWidth(1, std::max(std::min(sizeHintForColumn(1) + 14, room), 160));
}

void KernelTableView::resizeEvent(QResizeEvent* event) {
  TableView::resizeEvent(event);
  fit_names();
}

void KernelTableView::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) return copy(whole_names_only);
  TableView::keyPressEvent(event);
}

void KernelTableView::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction("Copy &name", [this] { copy(whole_names_only); });
  menu->addAction("Copy as &Markdown", [this] { copy(to_markdown); });
  menu->addAction("Copy as C&SV", [this] { copy(to_csv); });
  menu->popup(event->globalPos());
}

void KernelTableView::copy(std::string (*render)(const Table&)) const {
  Table whole = kernel_table(kernels_);
  if (const auto selected = selected_rows(); !selected.empty()) {
    const auto all = std::exchange(whole.rows, {});
    for (const std::size_t row : selected) whole.rows.push_back(all[row]);
  }
  QApplication::clipboard()->setText(to_qt(render(whole)));
}

}  // namespace ks
