// A row of captioned choices, which wraps onto further lines rather than cut their words off.
#pragma once

#include <QWidget>
#include <vector>

class QLabel;

namespace ks {

class ChoiceBar : public QWidget {
 public:
  /// Takes the box, and gives it the caption as its accessible name. A hidden box takes no room.
  void add(const QString& caption, QWidget* box);
  bool offers_a_choice() const;

 protected:
  bool event(QEvent* event) override;

 private:
  struct Choice {
    QLabel* caption;
    QWidget* box;
  };

  void arrange();

  std::vector<Choice> choices_;
};

}  // namespace ks
