#include "app/window/status_bar.h"

#include "app/models/summary_text.h"
#include "app/window/common/controls.h"
#include "app/window/common/path_text.h"
#include "app/window/run/progress_display.h"
#include "engine/base/units.h"
#include "widgets/controls/elided_label.h"
#include "widgets/controls/qt_text.h"

namespace ks {

StatusBar::StatusBar(Session& session, RunMonitor& monitor)
    : session_(session), monitor_(monitor), summary_(new ElidedLabel) {
  setSizeGripEnabled(false);
  summary_->setObjectName("status_summary");
  summary_->setForegroundRole(QPalette::PlaceholderText);
  summary_->setContentsMargins(0, 0, 8, 0);
  summary_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  addPermanentWidget(summary_);
  connect(&session, &Session::changed, this, &StatusBar::summarise);
  connect(&session.document(), &Document::selection_changed, this, &StatusBar::summarise);
  connect(&monitor, &RunMonitor::progressed, this, &StatusBar::summarise);
  connect(&monitor, &RunMonitor::noticed, this,
          [this](const QString& notice) { say(notice.section('\n', 0, 0)); });
}

void StatusBar::say(const QString& message) {
  showMessage(message.left(300), 6000);
}

void StatusBar::say_copied(const QString& what) {
  say("Copied " + what);
}

void StatusBar::say_written(const std::filesystem::path& file) {
  say("Wrote " + path_text(file));
}

void StatusBar::summarise() {
  QStringList parts;
  if (const std::size_t selected = session_.document().selection().measurements.size(); selected > 0) {
    parts << to_qt(format_count(selected)) + " selected";
  }
  if (!session_.data().empty()) parts << to_qt(describe_contents(session_.data()));
  if (monitor_.is_running()) parts << progress_text(monitor_);
  if (!session_.data().devices.empty()) parts << to_qt(describe_devices(session_.data())).left(80);
  summary_->setText(parts.join("   ·   "));
}

}  // namespace ks
