// A read-only table of texts that are made on demand, for lists such as warnings and provenance.
#pragma once

#include <QAbstractTableModel>
#include <QStringList>
#include <functional>
#include <string>

namespace ks {

class TextTableModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  using TextAt = std::function<std::string(std::size_t row, int column)>;

  TextTableModel(QStringList headings, TextAt text_at, QObject* parent = nullptr);

  /// For when every row may have changed.
  void replace_rows(std::size_t count);
  /// For when rows were added at the end.
  void grow_to(std::size_t count);

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  QStringList headings_;
  TextAt text_at_;
  int row_count_ = 0;
};

}  // namespace ks
