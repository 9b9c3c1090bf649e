#include "widgets/tables/row_table.h"

#include <QClipboard>
#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QMouseEvent>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <algorithm>
#include <optional>
#include <utility>

#include "engine/base/escape.h"
#include "engine/base/text.h"
#include "widgets/controls/qt_text.h"

namespace ks {
namespace {

/// Keeps a number, or its heading, clear of the words in the next column.
QString padded_cell_text(const QString& text, Qt::Alignment alignment) {
  return alignment.testFlag(Qt::AlignRight) ? text + QString(2, QChar::Nbsp) : text;
}

class RowDelegate : public QStyledItemDelegate {
 public:
  RowDelegate(const std::vector<bool>& is_selected, QObject* parent)
      : QStyledItemDelegate(parent), is_selected_(is_selected) {}

 protected:
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    option->text = padded_cell_text(option->text, option->displayAlignment);
    if (std::cmp_less(index.row(), is_selected_.size()) && is_selected_[index.row()]) {
      option->state |= QStyle::State_Selected;
    }
  }

 private:
  const std::vector<bool>& is_selected_;
};

class RowHeader : public QHeaderView {
 public:
  explicit RowHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent) { setSectionsClickable(true); }

 protected:
  void initStyleOptionForIndex(QStyleOptionHeader* option, int column) const override {
    QHeaderView::initStyleOptionForIndex(option, column);
    option->text = padded_cell_text(option->text, option->textAlignment);
  }
};

/// Empty if there are too many runs of neighbours.
std::optional<QItemSelection> runs_of_rows(const std::vector<bool>& is_selected,
                                           const QAbstractItemModel& model) {
  constexpr qsizetype most_runs = 200;
  QItemSelection runs;
  const int count = static_cast<int>(is_selected.size());
  for (int end = 0; end < count; ++end) {
    const int begin = end;
    while (end < count && is_selected[end]) ++end;
    if (end == begin) continue;
    if (runs.size() == most_runs) return std::nullopt;
    runs.select(model.index(begin, 0), model.index(end - 1, model.columnCount() - 1));
  }
  return runs;
}

/// What spreadsheets expect on the clipboard. As in CSV, names are whole and a formula stays text.
std::string tab_separated(const Table& table) {
  const auto field = [](const Cell& cell) {
    const std::string text = printable(cell.whole_text.empty() ? cell.text : cell.whole_text);
    const bool is_risky = trim(text).find_first_of("=+-@\"") == 0 && !cell.number && !parse_real(text);
    return is_risky ? "'" + text : text;
  };
  std::vector<std::string> fields;
  for (const Column& column : table.columns) fields.push_back(field(column.name));
  std::string text = join(fields, "\t") + "\n";
  for (const auto& row : table.rows) {
    fields.clear();
    for (const Cell& cell : row) fields.push_back(field(cell));
    text += join(fields, "\t") + "\n";
  }
  return text;
}

}  // namespace

RowTable::RowTable(QWidget* parent) : QTableView(parent) {
  setHorizontalHeader(new RowHeader(this));
  setItemDelegate(new RowDelegate(scattered_, this));
  setSelectionBehavior(SelectRows);
  setAlternatingRowColors(true);
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  verticalHeader()->setMinimumSectionSize(1);
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setResizeContentsPrecision(100);
  horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  horizontalHeader()->setSortIndicatorShown(true);
}

void RowTable::setModel(QAbstractItemModel* model) {
  QTableView::setModel(model);
  // Before each repaint, a header that knows the selection asks every row whether its column is selected.
  horizontalHeader()->setSelectionModel(new QItemSelectionModel(model, this));
}

std::vector<int> RowTable::selected_positions() const {
  const QItemSelection runs = selectionModel()->selection();
  std::vector<bool> is_selected = scattered_;
  if (!runs.empty()) is_selected.resize(model()->rowCount());
  for (const QItemSelectionRange& run : runs) {
    std::fill(is_selected.begin() + run.top(), is_selected.begin() + run.bottom() + 1, true);
  }
  std::vector<int> positions;
  positions.reserve(is_selected.size());
  for (std::size_t position = 0; position < is_selected.size(); ++position) {
    if (is_selected[position]) positions.push_back(static_cast<int>(position));
  }
  return positions;
}

void RowTable::show_selected(std::vector<bool> is_selected) {
  const QScopedValueRollback showing(is_showing_selection_, true);
  const auto runs = runs_of_rows(is_selected, *model());
  scattered_ = runs ? std::vector<bool>() : std::move(is_selected);
  selectionModel()->select(runs.value_or(QItemSelection()), QItemSelectionModel::ClearAndSelect);
  viewport()->update();
}

void RowTable::scroll_to_selection() {
  const QItemSelection runs = selectionModel()->selection();
  if (runs.empty() && scattered_.empty()) return;
  const auto position = runs.empty()
                            ? std::find(scattered_.begin(), scattered_.end(), true) - scattered_.begin()
                            : runs.front().top();
  const QModelIndex first = model()->index(static_cast<int>(position), std::max(columnAt(0), 0));
  selectionModel()->setCurrentIndex(first, QItemSelectionModel::NoUpdate);
  scrollTo(first);
}

void RowTable::fit_columns(Fit fit) {
  constexpr int widest = 440;
  for (int column = 0; column < model()->columnCount(); ++column) {
    const QString title = model()->headerData(column, Qt::Horizontal).toString();
    const int title_width = horizontalHeader()->fontMetrics().horizontalAdvance(title) + 26;
    const int wanted = std::min(std::max(sizeHintForColumn(column) + 6, title_width), widest);
    if (fit == Fit::anew || wanted > columnWidth(column)) setColumnWidth(column, wanted);
  }
}

void RowTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTableView::selectionChanged(selected, deselected);
  if (is_showing_selection_) return;
  if (!std::exchange(scattered_, {}).empty()) viewport()->update();
  take_selection();
}

void RowTable::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) {
    copy_as(tab_separated);
  } else if (event->key() == Qt::Key_Escape) {
    show_selected({});
    take_selection();
  } else {
    QTableView::keyPressEvent(event);
  }
}

// Qt knows nothing of a scattered selection, and would replace it at a Ctrl+click or a right click.
void RowTable::mousePressEvent(QMouseEvent* event) {
  const int position = scattered_.empty() ? -1 : rowAt(event->pos().y());
  if (position >= 0 && event->button() == Qt::RightButton && scattered_[position]) return;
  if (position >= 0 && event->modifiers().testFlag(Qt::ControlModifier)) {
    scattered_[position].flip();
    viewport()->update();
    take_selection();
  } else {
    QTableView::mousePressEvent(event);
  }
}

void RowTable::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction("&Copy\tCtrl+C", this, [this] { copy_as(tab_separated); });
  menu->addAction("Copy as &Markdown", this, [this] { copy_as(to_markdown); });
  menu->addAction("Copy as C&SV", this, [this] { copy_as(to_csv); });
  menu->popup(event->globalPos());
}

void RowTable::copy_as(std::string (*render)(const Table&)) {
  const Table rows = rows_to_copy();
  if (!rows.rows.empty()) QGuiApplication::clipboard()->setText(to_qt(render(rows)));
}

QVariant cell_alignment(bool is_number) {
  return (Qt::AlignVCenter | (is_number ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

}  // namespace ks
