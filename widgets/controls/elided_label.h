// One line of plain text that is shortened to the room there is, and never widens the window.
#pragma once

#include <QLabel>

namespace ks {

/// Unless it has a tooltip of its own, a hover shows the whole text.
class ElidedLabel : public QLabel {
  Q_OBJECT

 public:
  explicit ElidedLabel(QWidget* parent = nullptr);
  QSize minimumSizeHint() const override;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace ks
