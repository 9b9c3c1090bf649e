#include "app/models/results_model.h"

#include <QWidget>
#include <algorithm>
#include <utility>

#include "engine/base/escape.h"
#include "widgets/controls/qt_text.h"
#include "widgets/tables/row_table.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

QVariant status_color_of(const Measurement& measurement) {
  if (measurement.outcome == Outcome::measured) return {};
  return is_failure(measurement) ? theme().bad : theme().caution;
}

}  // namespace

ResultsModel::ResultsModel(Document& document, QWidget& owner)
    : QAbstractTableModel(&owner),
      job_(
          owner,
          [this, &document] {
            return [data = document.snapshot(), filter = document.filter(), order = order_](
                       const std::stop_token& stop) { return index_results(data, filter, order, stop); };
          },
          [this](ResultIndex next) { show(std::move(next)); }) {
  connect(&document, &Document::replaced, this, &ResultsModel::clear);
  connect(&document, &Document::filter_changed, &job_, &BackgroundJob::request);
  connect(&document, &Document::appended, this, [this](bool measurements_changed) {
    if (measurements_changed) job_.request_throttled();
  });
  job_.request();
}

int ResultsModel::sort_column() const {
  const auto found = std::ranges::find(shown_.columns, order_.column, &ResultColumn::key);
  return found == shown_.columns.end() ? -1 : static_cast<int>(found - shown_.columns.begin());
}

int ResultsModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(shown_.rows.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(shown_.columns.size());
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  const Measurement& measurement = shown_.data->measurements[index_of(shown_.rows[index.row()])];
  const ResultColumn& column = shown_.columns[index.column()];
  switch (role) {
    case Qt::DisplayRole: return to_qt(printable(column.cell(measurement).text));
    case Qt::TextAlignmentRole: return cell_alignment(column.number != nullptr);
    case Qt::ForegroundRole:
      return column.role == ResultColumn::Role::status ? status_color_of(measurement) : QVariant();
    case Qt::ToolTipRole:
      return plain_tooltip(measurement.benchmark + "\n" + measurement.axes.label() +
                           (measurement.note.empty() ? "" : "\n" + measurement.note));
    default: return {};
  }
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
  const ResultColumn& column = shown_.columns[section];
  if (role == Qt::DisplayRole) return to_qt(printable(column.heading.name));
  return role == Qt::TextAlignmentRole ? cell_alignment(column.number != nullptr) : QVariant();
}

void ResultsModel::sort(int column, Qt::SortOrder order) {
  const bool is_known = column >= 0 && column < columnCount();
  order_ = {is_known ? shown_.columns[column].key() : "", order == Qt::DescendingOrder};
  job_.request();
}

void ResultsModel::clear() {
  order_ = {};
  show({});
  job_.request();
}

void ResultsModel::show(ResultIndex next) {
  emit rows_about_to_change();
  if (std::ranges::equal(shown_.columns, next.columns, {}, &ResultColumn::key, &ResultColumn::key)) {
    exchange_rows(next);
  } else {
    beginResetModel();
    shown_ = std::move(next);
    endResetModel();
  }
  emit rows_changed();
}

// A reset would lose the scroll position and the current cell with each batch of a run.
void ResultsModel::exchange_rows(ResultIndex& next) {
  const int before = rowCount();
  const int after = static_cast<int>(next.rows.size());
  if (after > before) beginInsertRows({}, before, after - 1);
  if (after < before) beginRemoveRows({}, after, before - 1);
  std::swap(shown_, next);
  if (after > before) endInsertRows();
  if (after < before) endRemoveRows();
  if (after > 0 && columnCount() > 0) emit dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
}

}  // namespace ks
