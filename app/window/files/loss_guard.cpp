#include "app/window/files/loss_guard.h"

#include "app/models/summary_text.h"
#include "app/window/common/dialogs.h"
#include "app/window/files/saver.h"
#include "app/window/files/session.h"
#include "app/window/run/run_monitor.h"
#include "widgets/controls/qt_text.h"

namespace ks {

LossGuard::LossGuard(Session& session, RunMonitor& monitor, Saver& saver, QWidget& window)
    : session_(session), monitor_(monitor), saver_(saver), window_(window) {}

bool LossGuard::has_something_to_lose() const {
  return monitor_.is_running() || session_.has_unsaved_results();
}

void LossGuard::confirm(const std::function<void()>& proceed) {
  if (!has_something_to_lose()) {
    proceed();
    return;
  }
  const auto discard = [this, proceed] { monitor_.stop(proceed); };
  const auto save = [this, proceed] {
    monitor_.stop([this, proceed] { session_.has_unsaved_results() ? saver_.save(proceed) : proceed(); });
  };
  const QString contents = to_qt(describe_contents(session_.data()));
  if (monitor_.is_running()) {
    ask(window_, "Stop the run?", "It is still going. So far: " + contents + ".",
        {{"Stop and Save", "save", save}, {"Stop and Discard", "discard", discard}});
  } else {
    ask(window_, "Save the results first?", session_.title() + ": " + contents + ", not saved.",
        {{"Save", "save", save}, {"Discard", "discard", discard}});
  }
}

}  // namespace ks
