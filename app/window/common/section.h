// A titled part of a form that folds away.
#pragma once

#include <QWidget>

class QToolButton;

namespace ks {

class ElidedLabel;

class Section : public QWidget {
  Q_OBJECT

 public:
  Section(const QString& title, const char* name, QWidget* content, bool is_open);

  void set_open(bool is_open);
  /// A few words beside the title, so that a setting is never hidden by folding.
  void set_summary(const QString& summary);

 private:
  QToolButton* header_;
  ElidedLabel* summary_;
};

}  // namespace ks
