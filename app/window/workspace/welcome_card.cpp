#include "app/window/workspace/welcome_card.h"

#include <QKeyEvent>
#include <QPainter>
#include <utility>

#include "app/window/common/icons.h"
#include "widgets/theme/theme.h"

namespace ks {

WelcomeCard::WelcomeCard(Content content) : content_(std::move(content)) {
  setAccessibleName(content_.title);
  setAccessibleDescription(content_.detail);
  setAttribute(Qt::WA_Hover);
  setCursor(Qt::PointingHandCursor);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QSize WelcomeCard::sizeHint() const {
  const int line = fontMetrics().height();
  return {20 * line, content_.look == Look::line ? line + 10 : 3 * line + 30};
}

void WelcomeCard::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
    click();
  } else {
    QAbstractButton::keyPressEvent(event);
  }
}

void WelcomeCard::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const Theme& look = theme();
  const bool is_prominent = content_.look == Look::prominent;
  const bool is_line = content_.look == Look::line;
  const double tint = (is_prominent ? 0.1 : 0) + (underMouse() ? 0.07 : 0) + (isDown() ? 0.07 : 0);
  const QColor quiet_edge = is_line ? QColor(Qt::transparent) : is_prominent ? look.accent : look.grid;
  painter.setPen(hasFocus() ? QPen(look.accent, 2) : QPen(quiet_edge));
  painter.setBrush(blend(is_line ? look.background : look.band, look.accent, tint));
  const double inset = hasFocus() ? 1 : 0.5;
  painter.drawRoundedRect(QRectF(rect()).adjusted(inset, inset, -inset, -inset), 6, 6);
  is_line ? paint_as_line(painter) : paint_as_card(painter);
}

void WelcomeCard::paint_as_line(QPainter& painter) const {
  line_icon(content_.icon, theme().muted_text).paint(&painter, QRect(4, 0, 16, height()));
  QRect area = rect().adjusted(26, 0, -6, 0);
  const QString title = fontMetrics().elidedText(content_.title, Qt::ElideMiddle, area.width() * 2 / 3);
  painter.setPen(theme().accent);
  painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine, title);
  area.setLeft(area.left() + fontMetrics().horizontalAdvance(title) + 14);
  painter.setPen(theme().muted_text);
  painter.drawText(area, Qt::AlignVCenter | Qt::TextSingleLine,
                   fontMetrics().elidedText(content_.detail, Qt::ElideLeft, area.width()));
}

void WelcomeCard::paint_as_card(QPainter& painter) const {
  line_icon(content_.icon, theme().accent).paint(&painter, QRect(16, 0, 28, height()));
  const QRect area = rect().adjusted(58, 0, -12, 0);
  const int title_height = fontMetrics().height() + 5;
  const int detail_height = fontMetrics().boundingRect(area, Qt::TextWordWrap, content_.detail).height();
  const int top = std::max((height() - title_height - detail_height) / 2, 0);
  painter.setPen(theme().muted_text);
  painter.drawText(area.adjusted(0, top + title_height, 0, 0), Qt::TextWordWrap, content_.detail);
  QFont bold = font();
  bold.setBold(true);
  bold.setPixelSize(fontInfo().pixelSize() + 2);
  painter.setFont(bold);
  painter.setPen(theme().text);
  painter.drawText(area.adjusted(0, top, 0, 0), Qt::TextSingleLine,
                   painter.fontMetrics().elidedText(content_.title, Qt::ElideRight, area.width()));
}

}  // namespace ks
