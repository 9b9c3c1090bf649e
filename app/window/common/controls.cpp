#include "app/window/common/controls.h"

#include <QAction>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

#include "app/window/common/dialogs.h"
#include "app/window/common/icons.h"
#include "app/window/common/path_text.h"
#include "widgets/controls/qt_text.h"
#include "widgets/theme/restyle.h"
#include "widgets/theme/theme.h"

namespace ks {

QLabel* plain_label(const QString& text) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  return label;
}

QLabel* muted_label(const QString& text) {
  QLabel* label = plain_label(text);
  label->setWordWrap(true);
  label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

QLabel* heading_label(const QString& text, double scale) {
  QLabel* label = plain_label(text);
  QFont font = label->font();
  font.setBold(true);
  font.setPixelSize(qRound(QFontInfo(font).pixelSize() * scale));
  label->setFont(font);
  return label;
}

QPushButton* push_button(const QString& text, const char* name) {
  auto* button = new QPushButton(text);
  button->setObjectName(name);
  return button;
}

QPushButton* primary_button(const QString& text, const char* name, const QString& icon) {
  QPushButton* button = push_button(text, name);
  follow_theme(button, [button, icon] {
    const QColor fill = theme().accent;
    const QColor ink = text_color_on(fill);
    button->setIcon(line_icon(icon, ink));
    button->setStyleSheet(
        QString("QPushButton { background: %1; color: %2; border: 1px solid %1; border-radius: 4px;"
                "              padding: 6px 14px; font-weight: bold }"
                "QPushButton:hover, QPushButton:focus { background: %3; border-color: %4 }"
                "QPushButton:disabled { background: %5; border-color: %5; color: %6 }")
            .arg(fill.name(), ink.name(), blend(fill, theme().text, 0.15).name(), theme().text.name(),
                 theme().grid.name(), theme().muted_text.name()));
  });
  return button;
}

QToolButton* icon_button(const QString& icon, const char* name, const QString& purpose) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setIcon(line_icon(icon));
  button->setAutoRaise(true);
  button->setToolTip(purpose);
  button->setAccessibleName(purpose);
  return button;
}

QLineEdit* line_field(const char* name, const QString& accessible_name, const QString& placeholder) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setAccessibleName(accessible_name);
  field->setPlaceholderText(placeholder);
  return field;
}

QPlainTextEdit* lines_field(const char* name, const QString& accessible_name, const QString& placeholder) {
  auto* field = new QPlainTextEdit;
  field->setObjectName(name);
  field->setAccessibleName(accessible_name);
  field->setPlaceholderText(placeholder);
  field->setTabChangesFocus(true);
  field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  field->setFixedHeight(3 * field->fontMetrics().height() + 6);
  return field;
}

std::vector<std::string> lines_in(const QPlainTextEdit& field) {
  std::vector<std::string> lines;
  for (const QString& line : field.toPlainText().split('\n')) {
    if (!line.trimmed().isEmpty()) lines.push_back(line.trimmed().toStdString());
  }
  return lines;
}

QLineEdit* folder_field(const char* name, const QString& accessible_name, const QString& placeholder) {
  QLineEdit* field = line_field(name, accessible_name, placeholder);
  QAction* browse = field->addAction(line_icon("open"), QLineEdit::TrailingPosition);
  browse->setText("Browse");
  QObject::connect(browse, &QAction::triggered, field, [field, accessible_name] {
    choose_folder(*field, accessible_name,
                  [field](const auto& folder) { field->setText(path_text(folder)); });
  });
  return field;
}

QWidget* divider() {
  auto* line = new QWidget;
  line->setFixedHeight(1);
  line->setAutoFillBackground(true);
  line->setBackgroundRole(QPalette::Mid);
  return line;
}

}  // namespace ks
