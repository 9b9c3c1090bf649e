// The Ref and Cmp builds of a comparison, and the margin by which they are judged.
#pragma once

#include <QWidget>
#include <array>
#include <string>
#include <vector>

#include "engine/plan/run_request.h"

class QFormLayout;
class QLineEdit;

namespace ks {

class SidesEditor : public QWidget {
  Q_OBJECT

 public:
  explicit SidesEditor(QWidget* parent = nullptr);

  /// As soon as any field of either side holds something.
  bool is_comparison() const;
  /// Throws Error for a bad margin.
  void fill(RunRequest& request) const;
  void focus_first_field();

 signals:
  void changed();

 private:
  struct SideFields {
    QLineEdit* folder;
    QLineEdit* revision;
    QLineEdit* flags;
    QLineEdit* program;

    bool is_filled() const;
    BuildSpec build(const BuildLabel& label) const;
  };

  static SideFields add_side(QFormLayout& form, const QString& side, const QString& meaning);

  SideFields ref_{};
  SideFields cmp_{};
  QLineEdit* margin_;
};

}  // namespace ks
