#include "widgets/controls/choice_bar.h"

#include <QEvent>
#include <QLabel>
#include <algorithm>

namespace ks {

void ChoiceBar::add(const QString& caption, QWidget* box) {
  auto* label = new QLabel(caption, this);
  label->setBuddy(box);
  box->setParent(this);
  box->show();
  box->setAccessibleName(caption);
  choices_.push_back({label, box});
}

bool ChoiceBar::offers_a_choice() const {
  return std::ranges::any_of(choices_, &QWidget::isEnabled, &Choice::box);
}

bool ChoiceBar::event(QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::Resize || type == QEvent::Show || type == QEvent::LayoutRequest) arrange();
  return QWidget::event(event);
}

void ChoiceBar::arrange() {
  constexpr int margin = 10;
  constexpr int gap = 6;
  QPoint corner(margin, gap);
  int bottom = 0;
  for (const auto& [caption, box] : choices_) {
    caption->setVisible(!box->isHidden());
    if (box->isHidden()) continue;
    const QSize size = box->sizeHint().boundedTo(box->maximumSize());
    const int caption_width = caption->sizeHint().width() + gap;
    const bool fits = corner.x() + caption_width + size.width() + margin <= width();
    if (!fits && corner.x() > margin) corner = {margin, bottom};
    caption->setGeometry({corner, QSize(caption_width, size.height())});
    box->setGeometry({corner + QPoint(caption_width, 0), size});
    corner.rx() += caption_width + size.width() + 2 * gap;
    bottom = corner.y() + size.height() + gap;
  }
  setFixedHeight(bottom);
}

}  // namespace ks
