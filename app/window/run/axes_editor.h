// One field of values for each axis of the chosen workloads.
#pragma once

#include <QWidget>
#include <map>
#include <string>
#include <vector>

#include "app/models/sweep_axes.h"

class QFormLayout;
class QLineEdit;

namespace ks {

/// A field's object name is "axis_" plus the axis name.
class AxesEditor : public QWidget {
  Q_OBJECT

 public:
  explicit AxesEditor(QWidget* parent = nullptr);

  /// What the user has typed stays. The other fields show the new defaults.
  void set_axes(std::vector<SweepAxis> axes);
  /// For RunRequest::axes: only the axes that were edited.
  std::vector<std::string> arguments() const;
  /// What was typed, by the name of the axis. An axis need not be on show yet.
  const std::map<std::string, std::string>& edits() const { return edits_; }
  void set_edits(std::map<std::string, std::string> edits);

 signals:
  void changed();

 private:
  void add_row(const SweepAxis& axis);
  void show_menu(const SweepAxis& axis, QLineEdit& field);
  void take_text(const SweepAxis& axis, QLineEdit& field);

  QFormLayout* form_;
  std::vector<SweepAxis> axes_;
  std::map<std::string, std::string> edits_;
};

}  // namespace ks
