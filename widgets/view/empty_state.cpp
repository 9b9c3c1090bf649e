#include "widgets/view/empty_state.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "widgets/controls/qt_text.h"

namespace ks {
QPushButton* make_remedy_button(Remedy remedy) {
  const auto make = [](const char* text, const char* name) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    return button;
  };
  switch (remedy) {
    case Remedy::run_sweep: return make("Run a sweep…", "remedy_run_sweep");
    case Remedy::run_comparison: return make("Compare builds…", "remedy_run_comparison");
    case Remedy::run_roofline: return make("Measure the roofline", "remedy_run_roofline");
    case Remedy::clear_filter: return make("Clear the filter", "remedy_clear_filter");
    case Remedy::describe_device: return make("Name the device and its peaks…", "remedy_describe_device");
    case Remedy::open_file: break;
  }
  return make("Open a file…", "remedy_open_file");
}

EmptyState::EmptyState(QWidget* parent) : QWidget(parent), message_(new QLabel), buttons_(new QHBoxLayout) {
  setAccessibleName("Nothing to show");
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  message_->setTextFormat(Qt::PlainText);
  message_->setWordWrap(true);
  message_->setAlignment(Qt::AlignCenter);
  buttons_->setAlignment(Qt::AlignCenter);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(48, 16, 48, 16);
  layout->setSpacing(14);
  layout->addStretch(2);
  layout->addWidget(message_);
  layout->addLayout(buttons_);
  layout->addStretch(3);
}

void EmptyState::set_message(const std::string& message, const std::vector<Remedy>& remedies) {
  message_->setText(to_qt(message));
  setAccessibleDescription(message_->text());
  if (remedies == remedies_) return;
  remedies_ = remedies;
  for (QPushButton* old : findChildren<QPushButton*>()) {
    // A button's own click may have led here.
    old->setParent(nullptr);
    old->deleteLater();
  }
  for (const Remedy remedy : remedies) {
    QPushButton* button = make_remedy_button(remedy);
    connect(button, &QPushButton::clicked, this, [this, remedy] { emit remedy_requested(remedy); });
    buttons_->addWidget(button);
  }
}

}  // namespace ks
