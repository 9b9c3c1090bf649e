#include "app/window/common/task_strip.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

#include "app/window/common/controls.h"
#include "widgets/controls/elided_label.h"

namespace ks {

QWidget* make_task_strip(SlowTask& task, const char* name) {
  auto* strip = new QWidget;
  strip->setObjectName(name);
  auto* title = new ElidedLabel;
  auto* bar = new QProgressBar;
  bar->setAccessibleName("Progress");
  QPushButton* cancel = push_button("Cancel", "cancel_task");
  auto* layout = new QHBoxLayout(strip);
  layout->setContentsMargins(12, 6, 8, 6);
  layout->setSpacing(12);
  layout->addWidget(title);
  layout->addWidget(bar, 1);
  layout->addWidget(cancel);
  strip->hide();

  auto* delay = new QTimer(strip);
  delay->setSingleShot(true);
  delay->setInterval(250);
  QObject::connect(delay, &QTimer::timeout, strip, &QWidget::show);
  QObject::connect(cancel, &QPushButton::clicked, &task, &SlowTask::cancel);
  QObject::connect(&task, &SlowTask::started, strip, [&task, title, delay] {
    title->setText(task.title());
    delay->start();
  });
  QObject::connect(&task, &SlowTask::progressed, strip, [bar](std::optional<double> fraction) {
    bar->setMaximum(fraction ? 1000 : 0);
    bar->setValue(qRound(fraction.value_or(0) * 1000));
  });
  QObject::connect(&task, &SlowTask::ended, strip, [strip, delay] {
    delay->stop();
    strip->hide();
  });
  return strip;
}

}  // namespace ks
