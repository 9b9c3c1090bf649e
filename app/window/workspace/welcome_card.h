// A large button of the welcome page: an icon, a title and a sentence.
#pragma once

#include <QAbstractButton>
#include <cstdint>

namespace ks {

class WelcomeCard : public QAbstractButton {
  Q_OBJECT

 public:
  enum class Look : std::uint8_t { plain, prominent, line };
  struct Content {
    QString icon;
    QString title;
    QString detail;
    Look look = Look::plain;
  };

  explicit WelcomeCard(Content content);
  QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void paint_as_line(QPainter& painter) const;
  void paint_as_card(QPainter& painter) const;

  Content content_;
};

}  // namespace ks
