#include "app/window/run/progress_display.h"

#include <QProgressBar>
#include <QVBoxLayout>

#include "app/models/summary_text.h"
#include "app/window/common/controls.h"
#include "engine/base/escape.h"
#include "engine/base/units.h"
#include "widgets/controls/elided_label.h"
#include "widgets/controls/qt_text.h"

namespace ks {

ProgressDisplay::ProgressDisplay(RunMonitor& monitor, QWidget* parent)
    : QWidget(parent),
      monitor_(monitor),
      bar_(new QProgressBar),
      count_(new ElidedLabel),
      activity_(new ElidedLabel) {
  bar_->setObjectName("run_progress");
  bar_->setAccessibleName("Progress of the run");
  bar_->setTextVisible(false);
  bar_->setFixedHeight(8);
  count_->setObjectName("run_status");
  activity_->setForegroundRole(QPalette::PlaceholderText);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(4);
  layout->addWidget(count_);
  layout->addWidget(bar_);
  layout->addWidget(activity_);
  hide();
  connect(&monitor, &RunMonitor::started, this, [this] {
    for (QWidget* part : std::initializer_list<QWidget*>{bar_, activity_, this}) part->show();
  });
  connect(&monitor, &RunMonitor::progressed, this, &ProgressDisplay::show_progress);
  connect(&monitor, &RunMonitor::ended, this, &ProgressDisplay::show_ending);
}

void ProgressDisplay::show_progress() {
  const RunProgress& progress = monitor_.progress();
  bar_->setMaximum(static_cast<int>(progress.total));
  bar_->setValue(static_cast<int>(progress.done));
  count_->setText(progress_text(monitor_));
  activity_->setText(to_qt(printable(progress.activity)));
}

void ProgressDisplay::show_ending(const RunEnding& ending) {
  const char* how = ending.error ? "failed after " : ending.was_stopped ? "stopped after " : "took ";
  count_->setText("The last run " + (how + to_qt(describe_wait(ending.seconds))));
  bar_->hide();
  activity_->hide();
}

QString progress_text(const RunMonitor& monitor) {
  const RunProgress& progress = monitor.progress();
  if (monitor.is_stopping()) return "Stopping…";
  if (progress.total == 0) return "Running…";
  const std::string count = format_count(progress.done) + " of " + format_count(progress.total);
  return to_qt(progress.seconds_left ? count + " · " + describe_wait(*progress.seconds_left) + " left"
                                     : count);
}

}  // namespace ks
