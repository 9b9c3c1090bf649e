// The settings of a run that are seldom touched: library, cache state and remote runners.
#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "engine/plan/run_request.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPlainTextEdit;

namespace ks {

class OptionsEditor : public QWidget {
  Q_OBJECT

 public:
  explicit OptionsEditor(QWidget* parent = nullptr);

  void fill(RunRequest& request) const;
  std::vector<std::string> via() const;
  /// What differs from the defaults, in a few words.
  QString summary() const;

 signals:
  void changed();
  void via_changed();

 private:
  QLineEdit* library_;
  QLineEdit* include_;
  QLineEdit* architecture_;
  QCheckBox* hot_;
  QCheckBox* source_lines_;
  QComboBox* counters_;
  QPlainTextEdit* via_;
};

}  // namespace ks
