#include "app/models/text_table_model.h"

#include <utility>

#include "engine/base/table.h"
#include "widgets/core/qt_text.h"

namespace ks {

TextTableModel::TextTableModel(QStringList headings, TextAt text_at, QObject* parent)
    : QAbstractTableModel(parent), headings_(std::move(headings)), text_at_(std::move(text_at)) {}

void TextTableModel::replace_rows(std::size_t count) {
  beginResetModel();
  row_count_ = static_cast<int>(count);
  endResetModel();
}

void TextTableModel::grow_to(std::size_t count) {
  if (static_cast<int>(count) <= row_count_) return;
  beginInsertRows({}, row_count_, static_cast<int>(count) - 1);
  row_count_ = static_cast<int>(count);
  endInsertRows();
}

int TextTableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : row_count_;
}

int TextTableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(headings_.size());
}

QVariant TextTableModel::data(const QModelIndex& index, int role) const {
  if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
  const std::string text = text_at_(index.row(), index.column());
  return role == Qt::DisplayRole ? to_qt(printable(text)) : plain_tooltip(text);
}

QVariant TextTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
  return headings_.value(section);
}

}  // namespace ks
