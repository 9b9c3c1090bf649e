// The builds to compare, as Ref and Cmp, a list to rank or a range of commits, and the margin that judges
// them.
#pragma once

#include <QWidget>
#include <array>
#include <string>
#include <vector>

#include "engine/plan/run_request.h"

class QFormLayout;
class QLineEdit;
class QPlainTextEdit;

namespace ks {

class SidesEditor : public QWidget {
  Q_OBJECT

 public:
  explicit SidesEditor(QWidget* parent = nullptr);

  /// As soon as any field but the margin holds something.
  bool is_comparison() const;
  /// Throws Error for a bad margin, or for more than one way of naming the builds.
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
  QPlainTextEdit* builds_;
  QLineEdit* good_;
  QLineEdit* bad_;
  QLineEdit* margin_;
};

}  // namespace ks
