// The export dialog's fields for the file: its size, font size, theme and format.
#pragma once

#include <QObject>

#include "widgets/export/export.h"

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QSpinBox;

namespace ks {

class OutputFields : public QObject {
  Q_OBJECT

 public:
  /// Lives as long as the form.
  OutputFields(QFormLayout& form, View& view);

  ExportFormat format() const;
  bool is_picture() const;
  ExportOptions options() const;
  /// While the size fits the chart, shows what that comes to. The view must be settled.
  void show_fitted_size();

 signals:
  void changed();

 private:
  void connect_fields();
  void take_preset();
  void enable_what_applies();

  View& view_;
  QComboBox* preset_;
  QSpinBox* width_;
  QSpinBox* height_;
  QSpinBox* font_size_;
  QComboBox* theme_;
  QComboBox* format_;
  QDoubleSpinBox* scale_;
  QComboBox* table_;
  bool is_filling_ = false;
};

}  // namespace ks
