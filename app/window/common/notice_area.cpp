#include "app/window/common/notice_area.h"

#include <QAccessible>
#include <QDialog>
#include <QFontDatabase>
#include <QHBoxLayout>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/window/common/controls.h"
#include "app/window/common/dialogs.h"
#include "app/window/common/icons.h"
#include "widgets/theme/theme.h"

namespace ks {
namespace {

/// The start of a long message, such as a compiler's, which would push the views off the screen.
QString notice_opening(const QString& text) {
  constexpr qsizetype longest = 360;
  const QString opening = text.trimmed().section('\n', 0, 2).left(longest);
  return opening.size() < text.trimmed().size() ? opening + " …" : opening;
}

void show_whole_notice(QWidget& parent, const QString& text) {
  auto* view = new QPlainTextEdit(text);
  view->setReadOnly(true);
  view->setAccessibleName("The whole message");
  view->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  const FormDialog form = form_dialog(parent, "Details");
  form.content->addWidget(view);
  form.dialog->resize(760, 420);
  form.dialog->open();
}

/// Paints its tint and its icon afresh, so that both follow the theme and the scale of the screen.
class NoticeBar : public QWidget {
 public:
  static constexpr int icon_room = 36;

  explicit NoticeBar(Notice::Tone tone) : tone_(tone) {}

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    const auto [color, name] = tone_ == Notice::Tone::error     ? std::pair(theme().bad, "error")
                               : tone_ == Notice::Tone::warning ? std::pair(theme().caution, "warning")
                                                                : std::pair(theme().accent, "info");
    QPainter painter(this);
    painter.fillRect(rect(), blend(theme().background, color, 0.14));
    line_icon(name, color).paint(&painter, QRect(10, 0, 18, height()));
  }

 private:
  Notice::Tone tone_;
};

}  // namespace

NoticeArea::NoticeArea(QWidget* parent) : QWidget(parent), layout_(new QVBoxLayout(this)) {
  layout_->setContentsMargins({});
  layout_->setSpacing(1);
}

void NoticeArea::post(const Notice& notice) {
  dismiss(notice.topic);
  auto* bar = new NoticeBar(notice.tone);
  bar->setObjectName("notice_" + notice.topic);
  QLabel* text = plain_label(notice_opening(notice.text));
  text->setObjectName("notice_text");
  text->setWordWrap(true);
  text->setMinimumWidth(1);
  text->setTextInteractionFlags(Qt::TextSelectableByMouse);

  auto* row = new QHBoxLayout(bar);
  row->setContentsMargins(NoticeBar::icon_room, 4, 4, 4);
  row->setSpacing(8);
  row->addWidget(text, 1);
  if (text->text() != notice.text.trimmed()) {
    QPushButton* details = push_button("Details…", "notice_details");
    connect(details, &QPushButton::clicked, this,
            [this, whole = notice.text] { show_whole_notice(*this, whole); });
    row->addWidget(details);
  }
  const auto add_button = [&](QAbstractButton* button, const std::function<void()>& clicked) {
    row->addWidget(button);
    connect(button, &QAbstractButton::clicked, this, [this, topic = notice.topic, clicked] {
      dismiss(topic);
      if (clicked) clicked();
    });
  };
  for (const auto& button : notice.buttons) add_button(push_button(button.text, button.name), button.clicked);
  add_button(icon_button("close", "dismiss", "Dismiss"), nullptr);

  layout_->addWidget(bar);
  bar->show();
  bars_[notice.topic] = bar;
  // A notice takes no focus, so a screen reader would never come across it.
  bar->setAccessibleName(text->text());
  QAccessibleEvent alert(bar, QAccessible::Alert);
  QAccessible::updateAccessibility(&alert);
}

void NoticeArea::post_error(const QString& text) {
  post({.topic = error_topic, .tone = Notice::Tone::error, .text = text});
}

void NoticeArea::reword(const QString& topic, const QString& text) {
  const auto found = bars_.find(topic);
  if (found != bars_.end()) found->second->findChild<QLabel*>("notice_text")->setText(notice_opening(text));
}

void NoticeArea::dismiss(const QString& topic) {
  const auto node = bars_.extract(topic);
  if (!node) return;
  node.mapped()->hide();
  node.mapped()->deleteLater();
}

}  // namespace ks
