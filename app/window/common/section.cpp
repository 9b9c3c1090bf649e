#include "app/window/common/section.h"

#include <QHBoxLayout>
#include <QToolButton>
#include <QVBoxLayout>

#include "app/window/common/controls.h"
#include "app/window/common/icons.h"
#include "widgets/controls/elided_label.h"
#include "widgets/theme/restyle.h"
#include "widgets/theme/theme.h"

namespace ks {

Section::Section(const QString& title, const char* name, QWidget* content, bool is_open)
    : header_(new QToolButton), summary_(new ElidedLabel) {
  header_->setObjectName(name);
  header_->setText(title);
  header_->setCheckable(true);
  header_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  // A style sheet stops a widget from following the palette.
  follow_theme(header_, [this] {
    header_->setStyleSheet(
        "QToolButton { border: none; padding: 3px 0; font-weight: bold; color: " + theme().text.name() +
        " } QToolButton:focus { color: " + theme().accent.name() + " }");
  });
  summary_->setForegroundRole(QPalette::PlaceholderText);
  summary_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

  auto* top = new QHBoxLayout;
  top->addWidget(header_);
  top->addWidget(summary_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(3);
  layout->setSizeConstraint(QLayout::SetMaximumSize);
  layout->addLayout(top);
  layout->addWidget(content, 1);

  const auto fold = [this, content](bool is_shown) {
    header_->setIcon(line_icon(is_shown ? "down" : "right"));
    content->setVisible(is_shown);
  };
  connect(header_, &QToolButton::toggled, this, fold);
  header_->setChecked(is_open);
  fold(is_open);
}

void Section::set_open(bool is_open) {
  header_->setChecked(is_open);
}

void Section::set_summary(const QString& summary) {
  summary_->setText(summary);
}

}  // namespace ks
